"""The recipe: candidates, evidence, key and sentence, distractors, inflection."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise
from pathlib import Path

from embeddings.store import Vectors
from lexicon import ruby, spelling
from lexicon.counts import clauses, topics, usage
from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from quizgen.items.item import Form, Item, Option, Stem
from quizgen.items.synonym import giveaways
from quizgen.maker.distractors.choosing import Distractors
from quizgen.maker.evidence.features import Features, WordNet
from quizgen.maker.evidence.similarity import Similarity
from quizgen.maker.keys import ranking
from quizgen.maker.keys.plans import Plans
from quizgen.maker.keys.ranking import Key
from quizgen.maker.order import LeftOut, Made, Order, Reason, ReviewFeedback
from quizgen.maker.sentences import printing, sentence
from quizgen.maker.sentences.composing import Composer
from quizgen.maker.words import targets
from quizgen.maker.words.candidates import Candidates, grade_of
from quizgen.maker.words.targets import Target

SENTENCES_TRIED = 3
BARE_KEYS_TRIED = 2
TIERS = (0.85, 0.78)
QUIZ_SIZE = 100
MAX_BARE_SHARE = 0.28


@lru_cache(maxsize=1)
def _shared(lexicon: Lexicon, starter: Vectors) -> tuple[Candidates, Similarity, Similarity, Composer]:
    candidates = Candidates(lexicon)
    refined, raw = (Similarity(vectors, candidates.options) for vectors in (starter, starter.raw))
    return candidates, refined, raw, Composer(lexicon, candidates, usage.load(), clauses.load())


def _has_enough_bare(items: list[Item]) -> bool:
    return sum(item.form == "word" for item in items) + 1 > MAX_BARE_SHARE * (len(items) + 1)


class Maker:
    """Takes a second or two to build, so keep one for each model."""

    def __init__(
        self, lexicon: Lexicon, vectors: Vectors, starter: Vectors, wordnet: WordNet | None = None
    ) -> None:
        self.lexicon = lexicon
        candidates, refined, raw, composer = _shared(lexicon, starter)
        chosen = refined if vectors is starter else Similarity(vectors, candidates.options)
        self.features = Features(
            candidates, chosen, refined, raw, usage.load(), clauses.load(), topics.load(), composer, wordnet
        )
        self.distractors = Distractors(self.features)
        self._plans = Plans(lexicon, lambda entry, bare: self._keys(Target(entry), Order(word_only=bare)))

    def warm(self, memo: Path | None = None) -> None:
        """Plan every level's targets ahead of time, or read the plans from `memo`."""
        self._plans.warm([target.entry for target in targets.choose(Order(), self.lexicon).found], memo)

    def make(self, order: Order) -> Made:
        chosen = targets.choose(order, self.lexicon)
        if order.words is None and not order.passage:
            return Made(self._draw(chosen.found, order), [])
        items: list[Item] = []
        for target in chosen.found:
            outcome = "count" if len(items) == order.count else self._named(target, order, items)
            if isinstance(outcome, Item):
                items.append(outcome)
            else:
                chosen.left_out.append(LeftOut(target.asked_as, outcome))
        return Made(items, chosen.left_out)

    def _named(self, target: Target, order: Order, earlier: list[Item]) -> Item | Reason:
        """A question on a word that the teacher gave, or the true reason why there is none."""
        outcome = self._item(target, order, earlier, beside=earlier if len(earlier) < QUIZ_SIZE else ())
        if not isinstance(outcome, Item) and order.feedback.touch(target.entry.spelling):
            untaught = self._item(target, replace(order, feedback=ReviewFeedback()), earlier)
            return "held-back" if isinstance(untaught, Item) and outcome != "gives-away" else outcome
        return outcome

    def _draw(self, shuffled: list[Target], order: Order) -> list[Item]:
        """At random among the surest targets, and from less sure ones only when those run out."""
        items: list[Item] = []
        # These only make up the count: one that gives another away, one too many without a sentence, or one
        # whose best key has no distractors.
        reserve: list[Target] = []
        is_one_quiz = order.count is not None and order.count <= QUIZ_SIZE
        for ceiling, floor in pairwise((1, *TIERS, 0)):
            for target in shuffled:
                if len(items) == order.count:
                    return items
                confidence, has_sentence = self._promise(target, order)
                if not floor < confidence <= ceiling:
                    continue
                too_bare = not (has_sentence or order.word_only) and _has_enough_bare(items)
                is_answer = any(item.key.lemma == target.entry.spelling for item in items)
                item = (
                    None if is_one_quiz and (too_bare or is_answer) else self._item(target, order, items, 1)
                )
                if isinstance(item, Item) and not (
                    is_one_quiz and any(giveaways.reveals(item, o) for o in items)
                ):
                    items.append(item)
                else:
                    reserve.append(target)
        for target in reserve:
            if len(items) != order.count and isinstance(item := self._item(target, order, items), Item):
                items.append(item)
        return items

    def _promise(self, target: Target, order: Order) -> tuple[float, bool]:
        """The confidence of the target's best key (0 if it has none), and whether it has a sentence."""
        if target.entry.spelling in order.feedback.keys:
            return 1.0, True
        plan = self._plans.of(target.entry, order.word_only)
        return plan.confidence, bool(plan.text)

    def _item(
        self,
        target: Target,
        order: Order,
        earlier: list[Item],
        tries: int | None = None,
        beside: Sequence[Item] = (),
    ) -> Item | Reason:
        """`beside` holds the questions that it may not give away, nor be given away by."""
        entry = target.entry
        if not self.features.chosen.knows(entry):
            return "not-in-model"
        if any(item.target == entry.spelling for item in earlier):
            return "repeated"
        needs_sentence = target.sentences is not None and not order.word_only
        rng = random.Random(f"{order.seed} {entry.id}")
        barred = {word for asked, word in order.feedback.bad_distractors if asked == entry.spelling}
        reason: Reason = "no-key"
        for found in islice(self._sure_keys(target, order), tries):
            if target.sense is not None and not self._has_sense(entry, target.sense, found.entry):
                reason = "other-sense" if reason == "no-key" else reason
                continue
            if needs_sentence and not found.sentence:
                reason = "no-sentence" if reason == "no-key" else reason
                continue
            if wrong := self.distractors.choose(
                entry, found, self.grade(entry, found), order.difficulty, rng, barred
            ):
                rng.shuffle(wrong)
                item = self.assemble(entry, found, wrong, rng.randrange(4))
                if not any(giveaways.reveals(item, other) for other in beside):
                    return item
                reason = "gives-away"
            reason = reason if reason == "gives-away" else "no-distractors"
        return reason

    def _has_sense(self, target: Entry, sense: int, key: Entry) -> bool:
        place, _, _ = self.features.best_senses(target, key)
        return self.features.candidates.meanings.of(target).senses[place].sense == target.senses[sense]

    def _sure_keys(self, target: Target, order: Order) -> Iterator[Key]:
        """The best first. Where its plan holds, the others are only found if they are needed."""
        entry, feedback, planned = target.entry, order.feedback, 0
        corrected = entry.spelling in feedback.keys or any(entry.spelling == t for t, _ in feedback.bad_keys)
        if target.sentences is None and not corrected:
            plan = self._plans.of(entry, order.word_only)
            if not plan.key:
                return
            best = self._plans.key(entry, plan)
            if not self._was_rejected(entry, best, feedback):
                planned = 1
                yield best
        sure = [found for found in self._keys(target, order) if found.is_sure]
        rest = sure[planned:]
        # A sentence narrows the choice of distractors, so the word alone is always among those tried.
        yield from islice((found for found in rest if found.sentence), SENTENCES_TRIED)
        yield from islice((found for found in rest if not found.sentence), BARE_KEYS_TRIED)

    def _was_rejected(self, target: Entry, found: Key, feedback: ReviewFeedback) -> bool:
        return bool(
            feedback.bad_sentences
            and found.sentence
            and (target.spelling, self.stem(target, found).text) in feedback.bad_sentences
        )

    def _keys(self, target: Target, order: Order) -> list[Key]:
        entry, feedback, knows = target.entry, order.feedback, self.features.chosen.knows
        if not knows(entry) or decency.is_unfit(entry):
            return []
        taught = [e for e in self.lexicon.find(feedback.keys.get(entry.spelling, ""))[:1] if knows(e)]
        entries = taught or [
            e
            for e in ranking.shortlist(entry, self.features)
            if (entry.spelling, e.spelling) not in feedback.bad_keys
        ]

        def sentences_of(owner: Entry) -> list[sentence.Sentence]:
            if order.word_only:
                return []
            if target.sentences is not None:
                return target.sentences if owner is entry else []
            return sentence.examples(owner, grade_of(entry), self.lexicon)

        compose = not order.word_only and target.sentences is None
        keys = ranking.rank(entry, entries, sentences_of, self.features, compose=compose)
        keys = [found for found in keys if not self._was_rejected(entry, found, feedback)]
        # The teacher has vouched for the pair, though not for any sentence.
        return [found if found.sentence or not taught else replace(found, confidence=1.0) for found in keys]

    @staticmethod
    def grade(target: Entry, found: Key) -> int:
        """The grade that words are spelt for. Beside a teacher's sentence they are not put into kana."""
        own = found.sentence and found.sentence.origin == "passage"
        return max(grade_of(target), spelling.N3 + 1) if own else grade_of(target)

    def stem(self, target: Entry, found: Key) -> Stem:
        grade = self.grade(target, found)
        return printing.stem(target, found.sentence, found.slot, grade, self.lexicon, self.features.usage)

    def assemble(self, target: Entry, found: Key, wrong: list[Entry], answer: int) -> Item:
        stem, grade = self.stem(target, found), grade_of(target)
        form: Form = "word" if not found.sentence else "paraphrase" if grade <= spelling.N4 else "sentence"
        entries = [*wrong[:answer], found.entry, *wrong[answer:]]
        place, _, _ = self.features.best_senses(target, found.entry)
        nearness = sum(self.features.chosen.between(target, entry) or 0 for entry in wrong) / len(wrong)
        # The options' level moves difficulty more than their similarity does (Susanti et al. 2017).
        levels = (2 * grade + sum(map(grade_of, entries)) / 2) / 20
        return Item(
            target=target.spelling,
            form=form,
            stem=stem,
            options=tuple(self.option(target, entry, found, stem, form) for entry in entries),
            answer=answer,
            reading=target.reading,
            meaning=printing.meaning(
                self.features.candidates.meanings.of(target).senses[place].sense.glosses
            ),
            pos=target.pos,
            level=LEVELS[min(grade, 4)],
            confidence=round(found.confidence, 3),
            difficulty=round(min(max(0.7 * levels + 0.5 * nearness, 0), 1), 2),
        )

    def option(self, target: Entry, entry: Entry, found: Key, stem: Stem, form: Form) -> Option:
        features = self.features
        marked = printing.marked_word(entry, found.slot, self.grade(target, found), features.usage)
        _, place, _ = features.best_senses(target, entry)
        known = features.chosen.knows(target) and features.chosen.knows(entry)
        return Option(
            marked=ruby.join(stem.marked_before, marked, stem.marked_after)
            if form == "paraphrase"
            else marked,
            lemma=entry.spelling,
            reading=entry.reading,
            meaning=printing.meaning(features.candidates.meanings.of(entry).senses[place].sense.glosses),
            level=entry.level,
            similarity=round(float(features.chosen.vector(target) @ features.chosen.vector(entry)), 3)
            if known
            else None,
            evidence=features.shown(target, entry, found.sentence),
        )
