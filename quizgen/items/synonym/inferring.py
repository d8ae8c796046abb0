"""A synonym question inferred from the dictionaries: a key with its sentence, then distractors."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from lexicon.dictionary import decency
from lexicon.dictionary.words import Entry
from quizgen.items.item import Item
from quizgen.items.synonym import assembling
from quizgen.maker import thresholds
from quizgen.maker.distractors.choosing import Distractors
from quizgen.maker.evidence.features import Features
from quizgen.maker.keys import ranking
from quizgen.maker.keys.ranking import Key
from quizgen.maker.order import Order, Reason, ReviewFeedback
from quizgen.maker.sentences import sentence
from quizgen.maker.words.candidates import grade_of
from quizgen.maker.words.targets import Target


class Inference:
    def __init__(self, features: Features) -> None:
        self.features = features
        self.distractors = Distractors(features)
        self._confidence = cache(self._best_confidence)

    def promise(self, target: Target, order: Order) -> float:
        taught = target.entry.spelling in order.taught("synonym").keys
        return 1.0 if taught else self._confidence(target.entry, order.word_only)

    def _best_confidence(self, entry: Entry, word_only: bool) -> float:
        keys = self._keys(Target(entry), Order(word_only=word_only))
        return keys[0].confidence if keys and keys[0].is_sure else 0.0

    def write(
        self,
        target: Target,
        order: Order,
        tries: int | None,
        fits: Callable[[Item], bool],
    ) -> Item | Reason:
        entry = target.entry
        if not self.features.chosen.knows(entry):
            return "not-in-model"
        needs_sentence = target.sentences is not None and not order.word_only
        if needs_sentence and not target.sentences:
            return "no-sentence"
        rng = random.Random(f"{order.seed} {entry.id}")
        barred = {other.spelling for other in self._named_in(order.taught("synonym").bad_distractors, entry)}
        reason: Reason = "no-key"
        for found in islice(self._sure_keys(target, order), tries):
            if target.sense is not None and not self._has_sense(entry, target.sense, found.entry):
                reason = "other-sense" if reason == "no-key" else reason
                continue
            if needs_sentence and not found.sentence:
                reason = "no-sentence" if reason == "no-key" else reason
                continue
            if wrong := self.distractors.choose(
                entry, found, assembling.printed_grade(entry, found), order.difficulty, rng, barred
            ):
                rng.shuffle(wrong)
                item = assembling.item_of(self.features, entry, found, wrong, rng.randrange(4))
                if fits(item):
                    return item
                reason = "gives-away"
            reason = reason if reason == "gives-away" else "no-distractors"
        return reason

    def _named_in(self, pairs: Iterable[tuple[str, str]], target: Entry) -> set[Entry]:
        """The wordbook and JMdict may spell either word differently."""
        named = (word for asked, word in pairs if asked in target.forms)
        return {entry for word in named for entry in self.features.lexicon.find(word)}

    def _has_sense(self, target: Entry, sense: int, key: Entry) -> bool:
        place, _, _ = self.features.best_senses(target, key)
        return self.features.candidates.meanings.of(target).senses[place].sense == target.senses[sense]

    def _sure_keys(self, target: Target, order: Order) -> Iterator[Key]:
        sure = [found for found in self._keys(target, order) if found.is_sure]
        # A sentence narrows the choice of distractors, so the word alone is always among those tried.
        yield from islice((found for found in sure if found.sentence), thresholds.SENTENCES_TRIED)
        yield from islice((found for found in sure if not found.sentence), thresholds.BARE_KEYS_TRIED)

    def _was_rejected(self, target: Entry, found: Key, feedback: ReviewFeedback) -> bool:
        return bool(
            feedback.bad_sentences
            and found.sentence
            and (target.spelling, assembling.stem_of(self.features, target, found).text)
            in feedback.bad_sentences
        )

    def _keys(self, target: Target, order: Order) -> list[Key]:
        entry, feedback, knows = target.entry, order.taught("synonym"), self.features.chosen.knows
        if not entry.pos or not knows(entry) or decency.is_unfit(entry):
            return []
        taught = [
            e for e in self.features.lexicon.find(feedback.keys.get(entry.spelling, ""))[:1] if knows(e)
        ]
        rejected = self._named_in(feedback.bad_keys, entry)
        in_passage = target.sentences is not None and not order.word_only
        likely = () if taught else ranking.shortlist(entry, self.features, in_passage=in_passage)
        entries = taught or [e for e in likely if e not in rejected]

        def sentences_of(owner: Entry) -> list[sentence.Sentence]:
            if order.word_only:
                return []
            if target.sentences is not None:
                return target.sentences if owner is entry else []
            return sentence.examples(owner, grade_of(entry), self.features.lexicon)

        keys = ranking.rank(entry, entries, sentences_of, self.features)
        keys = [found for found in keys if not self._was_rejected(entry, found, feedback)]
        # The teacher has vouched for the pair, though not for any sentence.
        return [found if found.sentence or not taught else replace(found, confidence=1.0) for found in keys]
