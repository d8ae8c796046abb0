"""The recipe of a synonym question: from the wordbook where it has the word, and otherwise inferred."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from lexicon.dictionary.words import LEVELS
from lexicon.spelling import N4
from lexicon.sudachi import analyse
from quizgen.items.interface import Revision
from quizgen.items.item import Item
from quizgen.items.synonym import alternatives
from quizgen.items.synonym.from_wordbook import Choices
from quizgen.items.synonym.inferring import Inference
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Order, Reason
from quizgen.maker.sentences.carrying import carried
from quizgen.maker.sentences.sentence import Sentence, in_text
from quizgen.maker.words import senses, targets
from quizgen.maker.words.candidates import grade_of
from quizgen.maker.words.targets import Target


class Writer:
    def __init__(self, features: Features) -> None:
        self._features, self._inference = features, Inference(features)

    def revise(self, item: Item) -> Revision:
        return alternatives.revision(self._features, self._inference.distractors, item)

    def of_level(self, order: Order) -> Iterable[Target]:
        return targets.of_level(order, self._features.candidates)

    def promise(self, target: Target, order: Order) -> float:
        if not target.senses:
            return self._inference.promise(target, order)
        return thresholds.WORDBOOK_CONFIDENCE * any(sense.same for sense in target.senses)

    def write(
        self, target: Target, order: Order, tries: int | None, fits: Callable[[Item], bool]
    ) -> Item | Reason:
        # The wordbook's options are true in its sentences only.
        target = replace(target, senses=()) if order.word_only else target
        if not target.senses and not self._features.lexicon.is_common(target.entry):
            return "uncommon"
        if not target.senses and not target.entry.pos:
            return "part-of-speech"
        if order.passage and not order.word_only and not _is_plain(target):
            return "many-senses"
        outcome = self._from_wordbook(target, order, fits)
        if isinstance(outcome, Item):
            return replace(outcome, meaning=target.meaning or outcome.meaning)
        # In a mix another kind is surer than a guess.
        if (
            outcome == "gives-away"
            or len(order.kinds) > 1
            or order.own_sentences
            or not _is_spelt_for(target, order)
        ):
            return outcome
        inferred = self._inferred(
            target, order, tries, lambda item: _suits(item, order) and fits(item), outcome
        )
        if not isinstance(inferred, Item):
            return inferred
        return replace(inferred, meaning=target.meaning or inferred.meaning, class_level=order.class_level)

    def _inferred(
        self, target: Target, order: Order, tries: int | None, fits: Callable[[Item], bool], reason: Reason
    ) -> Item | Reason:
        """`reason` is why the wordbook gave no question."""
        # A word that the wordbook can ask is not guessed at, and a level has words enough without a guess.
        is_taught = not target.spellings.isdisjoint(order.taught("synonym").keys)
        if target.senses and not (target.asked_as and (reason in ("no-key", "above-level") or is_taught)):
            return reason
        if not (order.guesses or is_taught):
            return "count"
        inferred = self._inference.write(target, order, tries, fits)
        if target.senses:
            floor = 0 if is_taught else thresholds.MIN_CONFIDENCE_AGAINST_WORDBOOK
            return inferred if isinstance(inferred, Item) and (inferred.confidence or 0) >= floor else reason
        has_key = any(sense.same for sense in self._features.wordbook.senses(target.entry.id))
        return "no-sentence" if inferred == "no-key" and has_key and target.sense is None else inferred

    def _from_wordbook(self, target: Target, order: Order, fits: Callable[[Item], bool]) -> Item | Reason:
        rng = random.Random(f"{order.seed} {target.entry.id}")
        reason: Reason = "above-level" if _is_beyond(target, order) else "no-key"
        for choices in self._choices(target, order):
            if not choices.is_in_model:
                return "not-in-model"
            reason = reason if reason == "gives-away" else "no-distractors"
            if (choices.sense.spelling, choices.stem.text) in order.taught("synonym").bad_sentences:
                continue
            for item in choices.items(order, rng):
                if fits(item):
                    return item
                reason = "gives-away"
        return reason

    def _choices(self, target: Target, order: Order) -> Iterator[Choices]:
        """The teacher's sentences come first."""
        entry, features, level = target.entry, self._features, order.class_level
        known = target.senses or (features.wordbook.senses(entry.id) if target.sense is None else ())
        for sentence in () if order.word_only or not _is_plain(target) else self._sentences(target):
            meant = senses.in_sentence(known, sentence, features.refined)
            if meant and (found := carried(meant, sentence, features)):
                yield Choices(entry, found[0], features, level, found[1])
        for sense in () if order.own_sentences else target.senses:
            if sense.same and order.reaches(LEVELS.index(sense.level)):
                yield Choices(entry, sense, features, level)

    def _sentences(self, target: Target) -> Iterator[Sentence]:
        if target.sentences is not None:
            yield from target.sentences
        elif target.entry.normal_form:
            for text, source in target.examples:
                if found := in_text(target.entry, analyse(text), self._features.lexicon):
                    yield replace(found, source=source)


def _is_beyond(target: Target, order: Order) -> bool:
    """Whether the wordbook could ask it, but only in sentences that the class cannot read."""
    grades = [LEVELS.index(sense.level) for sense in target.senses if sense.same]
    return bool(grades) and not order.own_sentences and not any(map(order.reaches, grades))


def _is_plain(target: Target) -> bool:
    """Whether its sense in somebody's sentence can be told."""
    return len(target.entry.senses) <= thresholds.MAX_SENSES_IN_A_PASSAGE


def _is_spelt_for(target: Target, order: Order) -> bool:
    """An inferred question is spelt for its word's level, in kana or not, so that must suit the class."""
    if not order.class_level or order.passage:
        return True
    return (LEVELS.index(order.class_level) <= N4) == (grade_of(target.entry) <= N4)


def _suits(item: Item, order: Order) -> bool:
    return all(map(order.can_read, item.options))
