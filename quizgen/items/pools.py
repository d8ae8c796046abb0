"""What most kinds share: a stem and its key, with a pool of wrong options from which three are taken."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lexicon import wordbook
from lexicon.dictionary.words import LEVELS
from lexicon.wordbook import WordSense
from quizgen.items.interface import Alternatives
from quizgen.items.item import Evidence, Item, Option, Origin, Stem
from quizgen.maker import thresholds
from quizgen.maker.distractors import among
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Order, Reason
from quizgen.maker.sentences import printing
from quizgen.maker.words import fields, senses, targets
from quizgen.maker.words.candidates import grade_of
from quizgen.maker.words.targets import Target


@dataclass(frozen=True)
class Pool:
    item: Item  # with the key for its only option
    wrong: Mapping[Option, float]  # how tempting each is
    # Where only certain threes go together: their texts, with each three's merit.
    sets: Mapping[tuple[str, ...], float] = field(default_factory=dict)


class PoolWriter:
    """A kind gives its `pools`, the best first."""

    kind: str

    def __init__(self, features: Features) -> None:
        self.features = features

    def pools(self, target: Target, order: Order) -> Iterable[Pool]:
        raise NotImplementedError

    def is_right(self, item: Item, text: str) -> bool:
        """Whether the dictionaries would accept this in the key's place."""
        return False

    def of_level(self, order: Order) -> Iterable[Target]:
        return targets.of_level(replace(order, word_only=False), self.features.candidates)

    def target_of(self, item: Item) -> Target | None:
        return targets.of_item(item, self.features.candidates)

    def promise(self, target: Target, order: Order) -> float:
        return thresholds.WORDBOOK_CONFIDENCE

    def write(
        self, target: Target, order: Order, tries: int | None, fits: Callable[[Item], bool]
    ) -> Item | Reason:
        rng, taught = (
            random.Random(f"{order.seed} {target.entry.id or target.spelling} {self.kind}"),
            order.taught(self.kind),
        )
        reason: Reason = "no-material"
        for pool in self.pools(target, order):
            item = pool.item
            if (item.target, item.context) in taught.bad_sentences:
                continue
            if (item.target, item.key.lemma) in taught.bad_keys:
                continue
            wrong = {o.text: o for o in pool.wrong if (item.target, o.lemma) not in taught.bad_distractors}
            wrong.pop(item.key.text, None)
            if chosen := _three(pool, wrong, order, rng):
                if fits(item := _dealt(item, chosen, rng)):
                    return item
                reason = "gives-away"
            reason = reason if reason == "gives-away" else "no-distractors"
        return reason

    def revise(self, item: Item) -> "PoolRevision":
        return PoolRevision(self, item)

    def meant(self, target: Target, order: Order) -> Iterator[WordSense]:
        """The wordbook's senses whose sentences the class can read."""
        own = target.senses
        if target.sentences is not None:
            known = self.features.wordbook.senses(target.entry.id)
            found = (senses.in_sentence(known, one, self.features.refined) for one in target.sentences)
            own = known if len(known) == 1 else list(dict.fromkeys(filter(None, found)))
        return (sense for sense in own if order.reaches(LEVELS.index(sense.level)) and not order.word_only)

    def grade(self, target: Target, order: Order, sense: WordSense | None) -> int:
        """That which the question is written for."""
        if level := order.class_level or (sense and sense.level):
            return LEVELS.index(level)
        return min(grade_of(target.entry), len(LEVELS) - 1)

    def draft(
        self, target: Target, order: Order, sense: WordSense | None, stem: Stem, key: Option, /, **given: Any
    ) -> Item:
        entry = target.entry
        sense = sense or next(iter(target.senses), None)
        origin: Origin = (
            "corpus" if stem.source not in ("", wordbook.CREDIT) else "wordbook" if sense else "inferred"
        )
        place = senses.place_in(entry, sense) if sense and origin == "corpus" else target.sense or 0
        about: dict[str, Any] = {
            "target": sense.spelling if sense else target.spelling,
            "form": "sentence" if stem.marked_before or stem.marked_after else "word",
            "reading": sense.reading if sense else entry.reading,
            "meaning": target.meaning
            or (sense.meaning if sense else printing.meaning(entry.senses[place].glosses)),
            "level": sense.level if sense else entry.level,
            "origin": origin,
            "sense": sense.number if sense and origin == "wordbook" else place + 1 if entry.id else None,
        }
        return Item(
            stem=stem,
            options=(key,),
            answer=0,
            kind=self.kind,
            entry=entry.id or None,
            pos=entry.word_class,
            confidence=thresholds.WORDBOOK_CONFIDENCE,
            difficulty=round((self.grade(target, Order(), sense) + 0.5) / len(LEVELS), 2),
            class_level=order.class_level,
            **about | given,
        )


def _three(pool: Pool, wrong: dict[str, Option], order: Order, rng: random.Random) -> list[Option] | None:
    if pool.sets:
        sets = {three: merit for three, merit in pool.sets.items() if wrong.keys() >= set(three)}
        floor = max(sets.values(), default=0) - thresholds.MERIT_SPREAD[order.difficulty]
        near_best = [three for three in sets if sets[three] >= floor]
        return [wrong[text] for text in rng.choice(near_best)] if near_best else None
    merits = {text: pool.wrong[option] for text, option in wrong.items()}
    best = sorted(merits, key=lambda text: -merits[text])[: thresholds.POOL_SIZE]
    chosen = among.choose(
        "＿", pool.item.key.text, {t: merits[t] for t in best}, order.difficulty, rng, False
    )
    return (chosen and [wrong[text] for text in chosen]) or None


def _dealt(item: Item, wrong: list[Option], rng: random.Random) -> Item:
    options, answer = rng.sample(wrong, len(wrong)), rng.randrange(len(wrong) + 1)
    options.insert(answer, item.key)
    return replace(item, options=tuple(options), answer=answer)


class PoolRevision:
    """Offers the rest of the item's pool, and its word's other sentences."""

    def __init__(self, writer: PoolWriter, item: Item) -> None:
        self._writer, self._item = writer, item

    def _pools(self) -> list[Pool]:
        item, writer = self._item, self._writer
        target, field = writer.target_of(item), fields.of(writer.features)
        if target and field and target.entry.id:
            target.examples = field.examples(target.entry)
        return list(writer.pools(target, Order(class_level=item.class_level))) if target else []

    def alternatives(self) -> Alternatives:
        item, pools = self._item, self._pools()
        shown = {option.text for option in item.options}
        own = [pool for pool in pools if pool.item.key.text == item.key.text]
        # A pool for another sentence will do where its options do not depend on one.
        own.sort(key=lambda pool: pool.item.stem.text != item.stem.text)
        wrong = next((p.wrong for p in own if p.sets or p.item.stem.text == item.stem.text), {})
        rng, others = random.Random(item.target), []
        for pool in (pool for pool in pools if pool.item.stem.text != item.stem.text):
            if chosen := _three(pool, {option.text: option for option in pool.wrong}, Order(), rng):
                kept = {
                    name: getattr(item, name) for name in ("meaning", "level", "instruction", "explanation")
                }
                others.append(replace(_dealt(pool.item, chosen, rng), **kept))
        ranked = sorted(wrong, key=lambda option: -wrong[option])
        return Alternatives([], [option for option in ranked if option.text not in shown], others)

    def is_proofread(self) -> bool:
        return False

    def option(self, typed: str, inflected: bool = True) -> Option:
        return Option(typed)

    def second_answer_evidence(self, typed: str) -> tuple[Evidence, ...] | None:
        return () if self._writer.is_right(self._item, typed) else None
