"""The wordbook's words and a field's, by their nearness to a target in the chosen model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from embeddings.store import Matrix, unit_rows
from lexicon import furigana, kanji
from lexicon.dictionary import decency
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import kanji_in
from lexicon.wordbook import WordSense
from quizgen.maker.evidence.features import Features
from quizgen.maker.sentences.printing import short_meaning
from quizgen.maker.words import fields


class Word(NamedTuple):
    entry: Entry
    sense: WordSense  # the one to learn first

    @property
    def grade(self) -> int:
        return LEVELS.index(self.sense.level)


class Neighbours:
    def __init__(self, features: Features) -> None:
        self._features, self._candidates, self._model = features, features.candidates, features.chosen
        found = ((features.lexicon.entry(n), own[0]) for n, own in features.wordbook.by_id.items())
        self.words = [Word(e, sense) for e, sense in found if e and not decency.is_delicate(e)]
        if field := fields.of(features):
            marking = [
                word.entry for word in field.words if word.entry.commonness or len(word.entry.senses) == 1
            ]
            self.words += [
                _unwritten(e, field.sense(e)) for e in marking if not features.wordbook.senses(e.id)
            ]
        self.matrix = np.array([self._vector(word.entry) for word in self.words])
        self.nearness = lru_cache(maxsize=64)(self._nearness)

    def _vector(self, entry: Entry) -> Matrix:
        found = self._model.of_entry(entry)
        return np.zeros(self._model.vectors.dimensions, np.float32) if found is None else found

    @cached_property
    def glosses(self) -> Matrix:
        return np.ascontiguousarray(self._features.topics.senses([word.entry for word in self.words])[:, 0])

    def _nearness(self, entry: Entry) -> Matrix:
        """To each word. Where the model lacks the target, words that share a gloss or a kanji stand in."""
        own = self._vector(entry)
        if not own.any():
            linked = [self._vector(other) for other in self._candidates.linked(entry)]
            letters = kanji_in(entry.spelling)
            rows = [n for n, word in enumerate(self.words) if not letters.isdisjoint(word.sense.spelling)]
            own = unit_rows(np.sum([own, *(linked or self.matrix[rows])], axis=0))
        return self._model.scaled_rows(self.matrix, own)

    def nearest(self, entry: Entry, rows: Iterable[int] | None = None) -> Iterator[tuple[Word, float]]:
        """Among all, or those at these places of `words`. Each comes with its nearness."""
        nearness = self.nearness(entry)
        places = np.arange(len(self.words)) if rows is None else np.fromiter(rows, int)
        for place in places[np.argsort(-nearness[places], kind="stable")]:
            if self.words[place].entry.id != entry.id:
                yield self.words[place], float(nearness[place])

    @cached_property
    def by_class(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, word in enumerate(self.words):
            found[word.entry.word_class].append(place)
        return found

    @cached_property
    def by_sound(self) -> dict[str, dict[str, list[int]]]:
        """For each reading of a kanji, the kanji that are read so, and in which words."""
        found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, word in enumerate(self.words):
            for run, reading in furigana.align(word.sense.spelling, word.sense.reading):
                for sound in kanji.sounds(run, reading) or ():
                    found[sound.base][sound.kanji].append(place)
        return {base: dict(holders) for base, holders in found.items()}


def _unwritten(entry: Entry, place: int | None) -> Word:
    meaning, level = short_meaning(entry, place), entry.level or LEVELS[-1]
    return Word(
        entry, WordSense(entry.id, 0, entry.spelling, entry.reading, level, meaning, "", "", (), (), "", ())
    )


of = lru_cache(maxsize=3)(Neighbours)
