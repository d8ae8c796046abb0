"""Makes a batch: takes the targets in turn, and has a kind write a question on each."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

from common.progress import Progress
from embeddings.field.record import Field
from embeddings.store import Vectors
from lexicon import wordbook
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS
from lexicon.spelling import N1
from quizgen.items import kinds
from quizgen.items.interface import Revision
from quizgen.items.item import DEFAULT_KIND, Item
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features, WordNet
from quizgen.maker.evidence.similarity import Scale, Similarity
from quizgen.maker.order import LeftOut, Made, Order, Reason
from quizgen.maker.words import fields, targets
from quizgen.maker.words.candidates import Candidates
from quizgen.maker.words.targets import Target

# Of the starter, refined and raw. The weights were fitted on them.
SCALES = Path(__file__).parent / "evidence" / "scales.json"


@lru_cache(maxsize=1)
def _shared(
    lexicon: Lexicon, starter: Vectors, book: wordbook.Wordbook
) -> tuple[Candidates, Similarity, Similarity]:
    candidates = Candidates(lexicon, book)
    scales = (Scale(*pair) for pair in json.loads(SCALES.read_text("utf-8")))
    refined, raw = (Similarity(one, candidates, next(scales)) for one in (starter, starter.raw))
    return candidates, refined, raw


class Maker:
    """It reads what it needs as it goes, so keep one for each model."""

    def __init__(
        self,
        lexicon: Lexicon,
        vectors: Vectors,
        starter: Vectors,
        wordnet: WordNet | None = None,
        book: wordbook.Wordbook | None = None,
        field: Field | None = None,
    ) -> None:
        self.lexicon = lexicon
        candidates, refined, raw = _shared(lexicon, starter, book or wordbook.load())
        chosen = refined if vectors is starter else Similarity(vectors, candidates)
        self.features = Features(candidates, chosen, refined, raw, wordnet, field)
        self.writers = {name: kind.writer(self.features) for name, kind in kinds.KINDS.items()}

    def revise(self, item: Item) -> Revision:
        return self.writers[item.kind].revise(item)

    def _class_level(self, order: Order) -> str:
        """A guess from the words of a list or a passage. Most of a lesson's are at or below its level."""
        if order.words is None and not order.passage:
            return order.level
        sample = replace(order, passage=order.passage[: thresholds.PASSAGE_SAMPLE])
        found = targets.named(sample, self.features.candidates).found
        grades = sorted(min(self.features.candidates.grade(one.entry), N1) for one in found if one.entry.id)
        return LEVELS[grades[int(thresholds.CLASS_QUANTILE * len(grades))]] if grades else LEVELS[2]

    def for_class(self, order: Order, most: int | None = None) -> Order:
        """With a class's level, and for a passage's mix a count. `most` limits an order that has none."""
        count = order.count or most
        if not order.count and order.passage and len(order.kinds) > 1:
            count = min(filter(None, (most, targets.usual_count(order.passage))))
        return replace(order, count=count, class_level=order.class_level or self._class_level(order))

    def make(self, order: Order, beside: Sequence[Item] = (), progress: Progress | None = None) -> Made:
        """No question clashes with those `beside` it, which are not handed back.

        `progress` advances by one for each question, and by none for a given word that gets no question.
        """
        if order.guesses and _has_words_to_spare(order):
            made = self.make(replace(order, guesses=False), beside, progress)
            if len(made.items) == order.count:
                return made
        batch = _Batch(order, beside, progress or Progress())
        if order.words is None and not order.passage:
            return Made(list(self._draw(batch)), [])
        chosen = targets.named(fields.applied(order, self.features), self.features.candidates)
        doubts = {word.text: word.doubt for word in order.words or ()}
        found, used = iter(chosen.found), set[str]()
        while not batch.is_full and (target := next(found, None)):
            outcome = self._named(targets.unused_first(target, used), batch)
            if isinstance(outcome, Item):
                batch.add(outcome)
                used |= targets.sentences_asked(target, outcome)
            else:
                batch.progress.advance(0)
                doubt = outcome != "gives-away" and doubts.get(target.asked_as)
                chosen.left_out.append(doubt or LeftOut(target.asked_as, outcome))
        if order.passage:
            found = islice(found, thresholds.NAMED_BEYOND_THE_COUNT * (len(order.kinds) == 1))
        beyond = [LeftOut(target.asked_as, "count") for target in found]
        return Made(batch.items, chosen.left_out + beyond)

    def _named(self, target: Target, batch: "_Batch") -> Item | Reason:
        """A question on a word that the teacher gave, or the true reason why there is none."""
        order, reasons = batch.order, []
        if batch.has(target):
            return "repeated"
        is_scarce = all(kinds.KINDS[kind].is_scarce for kind in order.kinds)
        is_stock = is_scarce and (order.count or 0) > thresholds.QUIZ_SIZE
        fits = batch.fits if len(batch.items) < thresholds.QUIZ_SIZE and not is_stock else _anything
        wanted = batch.wanted(target)
        if not (target.is_wanted or order.passage):
            wanted = [kind for kind in wanted if target.spellings.isdisjoint(order.taught(kind).skip_targets)]
        # A kind that can use the word's own sentence or definition goes before one that asks it alone.
        for kind in wanted if order.own_sentences and target.examples else ():
            outcome = self.writers[kind].write(
                target, order, None, lambda item: bool(item.sources) and fits(item)
            )
            if isinstance(outcome, Item):
                return outcome
        for kind in wanted:
            writer = self.writers[kind]
            outcome = writer.write(target, order, None, fits)
            if isinstance(outcome, Item):
                return outcome
            if outcome != "gives-away" and any(map(order.taught(kind).touch, target.spellings)):
                untaught = writer.write(target, replace(order, feedback={}), None, _anything)
                outcome = "held-back" if isinstance(untaught, Item) else outcome
            reasons.append(outcome)
        telling = (reason for reason in ("held-back", "gives-away") if reason in reasons)
        return next(telling, reasons[0] if len(reasons) == 1 else "no-material")

    def draw(self, order: Order) -> Iterator[Item]:
        """A level's questions as `make` gives them, each made only when it is taken."""
        return self._draw(_Batch(order, (), Progress()))

    def _draw(self, batch: "_Batch") -> Iterator[Item]:
        """Each time from the kind that is furthest behind its share."""
        sources = {kind: self._drawn(kind, batch) for kind in batch.order.kinds}
        while sources and not batch.is_full:
            kind = next(kind for kind in batch.wanted() if kind in sources)
            if item := next(sources[kind], None):
                batch.add(item)
                yield item
            else:
                del sources[kind]

    def _drawn(self, kind: str, batch: "_Batch") -> Iterator[Item]:
        """At random among the surest targets, and from less sure ones only when those run out."""
        writer, order = self.writers[kind], batch.order
        skipped = order.taught(kind).skip_targets
        left = (target for target in writer.of_level(order) if skipped.isdisjoint(target.spellings))
        # These only make up the count: one that gives another away, or whose best key has no distractors.
        reserve: list[Target] = []
        fits = batch.fits if order.count is not None and order.count <= thresholds.QUIZ_SIZE else _anything
        for floor in (*thresholds.CONFIDENCE_TIERS, 0):
            less_sure = []
            for target in (target for target in left if not batch.has(target)):
                if writer.promise(target, order) <= floor:
                    less_sure.append(target)
                elif isinstance(item := writer.write(target, order, 1, fits), Item):
                    yield item
                else:
                    reserve.append(target)
            left = (target for target in less_sure)
        for target in reserve:
            last = batch.fits if batch.beside else _anything
            if not batch.has(target) and isinstance(item := writer.write(target, order, None, last), Item):
                yield item


def _has_words_to_spare(order: Order) -> bool:
    """Whether a passage's synonym questions can all take the wordbook's options, which is much quicker."""
    needed = (order.count or math.inf) * thresholds.CHARACTERS_TO_A_CARRIED_QUESTION
    return tuple(order.kinds) == (DEFAULT_KIND,) and not order.word_only and len(order.passage) >= needed


def _anything(item: Item) -> bool:
    return True


class _Batch:
    """The questions so far."""

    def __init__(self, order: Order, beside: Sequence[Item], progress: Progress) -> None:
        self.order, self.beside, self.progress = order, beside, progress
        self.items: list[Item] = []
        self._targets = {item.target for item in beside}
        self._counts: Counter[str] = Counter()

    @property
    def is_full(self) -> bool:
        return len(self.items) == self.order.count

    def has(self, target: Target) -> bool:
        return not self._targets.isdisjoint({*target.spellings, target.spelling})

    def wanted(self, target: Target | None = None) -> list[str]:
        """The order's kinds, the one that is furthest behind its share first."""
        fillers = {kind for kind in self.order.kinds if target and kinds.KINDS[kind].is_last_resort(target)}
        return sorted(
            self.order.kinds,
            key=lambda kind: (kind in fillers, (self._counts[kind] + 0.5) / thresholds.MIX[kind]),
        )

    def fits(self, item: Item) -> bool:
        """Whether it neither gives away an earlier question, nor is given away by one."""
        return not any(kinds.clash(*self._hushed(item, other)) for other in (*self.beside, *self.items))

    def _hushed(self, a: Item, b: Item) -> tuple[Item, Item]:
        """A passage's questions share its sentences, so these do without some of their furigana."""
        return (kinds.hushed(a, [b]), kinds.hushed(b, [a])) if self.order.passage else (a, b)

    def add(self, item: Item) -> None:
        for place, other in enumerate(self.items[: thresholds.QUIZ_SIZE]):
            item, self.items[place] = self._hushed(item, other)
        self.items.append(item)
        self._targets.add(item.target)
        self._counts[item.kind] += 1
        self.progress.advance()
