"""The wordbook's words, by their nearness to a target in the chosen model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from embeddings.store import Matrix, unit_rows
from lexicon import furigana, kanji
from lexicon.counts.topics import Topics
from lexicon.dictionary import decency
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import kanji_in
from lexicon.wordbook import WordSense
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import Similarity
from quizgen.maker.words.candidates import Candidates


class Word(NamedTuple):
    entry: Entry
    sense: WordSense  # the one to learn first

    @property
    def grade(self) -> int:
        return LEVELS.index(self.sense.level)


class Neighbours:
    def __init__(self, candidates: Candidates, model: Similarity) -> None:
        self._candidates, self._model = candidates, model
        found = ((candidates.lexicon.entry(n), own[0]) for n, own in candidates.wordbook.by_id.items())
        self.words = [Word(e, sense) for e, sense in found if e and not decency.is_delicate(e)]
        self.matrix = np.array([self._vector(word.entry) for word in self.words])
        self.glosses = lru_cache(maxsize=1)(self._glosses)
        self.nearness = lru_cache(maxsize=64)(self._nearness)

    def _vector(self, entry: Entry) -> Matrix:
        found = self._model.of_entry(entry)
        return np.zeros(self._model.vectors.dimensions, np.float32) if found is None else found

    def _glosses(self, topics: Topics) -> Matrix:
        return np.ascontiguousarray(topics.senses([word.entry for word in self.words])[:, 0])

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


_kept = lru_cache(maxsize=3)(Neighbours)


def of(features: Features) -> Neighbours:
    return _kept(features.candidates, features.chosen)
