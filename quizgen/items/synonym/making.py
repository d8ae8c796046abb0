"""The recipe of a synonym question: from the wordbook where it has the word, and otherwise inferred."""

import random
from collections.abc import Callable, Iterator

from quizgen.items.interface import Revision
from quizgen.items.item import Item
from quizgen.items.synonym import alternatives
from quizgen.items.synonym.from_wordbook import Choices
from quizgen.items.synonym.inferring import Inference
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Order, Reason
from quizgen.maker.sentences.carrying import carried
from quizgen.maker.words import senses
from quizgen.maker.words.targets import Target


class Writer:
    def __init__(self, features: Features) -> None:
        self._features, self._inference = features, Inference(features)

    def revise(self, item: Item) -> Revision:
        return alternatives.revision(self._features, self._inference.distractors, item)

    def promise(self, target: Target, order: Order) -> float:
        if not target.senses:
            return self._inference.promise(target, order)
        return thresholds.WORDBOOK_CONFIDENCE * any(sense.same for sense in target.senses)

    def write(
        self, target: Target, order: Order, tries: int | None, fits: Callable[[Item], bool]
    ) -> Item | Reason:
        in_passage = target.sentences is not None and not order.word_only
        if in_passage and len(target.entry.senses) > thresholds.MAX_SENSES_IN_A_PASSAGE:
            return "many-senses"
        outcome = self._from_wordbook(target, order, fits)
        if isinstance(outcome, Item) or outcome == "gives-away":
            return outcome
        # A word that the wordbook can ask is not guessed at, and a level has words enough without a guess.
        is_taught = not target.spellings.isdisjoint(order.feedback.keys)
        if target.senses and not (target.asked_as and (outcome == "no-key" or is_taught)):
            return outcome
        inferred = self._inference.write(target, order, tries, fits)
        if target.senses:
            floor = 0 if is_taught else thresholds.MIN_CONFIDENCE_AGAINST_WORDBOOK
            return inferred if isinstance(inferred, Item) and (inferred.confidence or 0) >= floor else outcome
        has_key = any(sense.same for sense in self._features.wordbook.senses(target.entry.id))
        return "no-sentence" if inferred == "no-key" and has_key and target.sense is None else inferred

    def _from_wordbook(self, target: Target, order: Order, fits: Callable[[Item], bool]) -> Item | Reason:
        rng = random.Random(f"{order.seed} {target.entry.id}")
        reason: Reason = "no-key"
        for choices in self._choices(target, order):
            if not choices.is_in_model:
                return "not-in-model"
            reason = reason if reason == "gives-away" else "no-distractors"
            if (choices.sense.spelling, choices.stem.text) in order.feedback.bad_sentences:
                continue
            for item in choices.items(order, rng):
                if fits(item):
                    return item
                reason = "gives-away"
        return reason

    def _choices(self, target: Target, order: Order) -> Iterator[Choices]:
        entry, features = target.entry, self._features
        yield from (Choices(entry, sense, features) for sense in target.senses if sense.same)
        for sentence in () if order.word_only else target.sentences or ():
            meant = senses.in_sentence(features.wordbook.senses(entry.id), sentence, features.refined)
            if meant and (found := carried(meant, sentence, features)):
                yield Choices(entry, found[0], features, found[1])
