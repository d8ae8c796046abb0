"""The wordbook's words and a field's, by their nearness to a target in the chosen model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np

from embeddings.store import Matrix, UnitRows, unit_rows
from lexicon import furigana, kanji
from lexicon.dictionary import decency
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import kanji_in
from lexicon.wordbook import Head, WordSense
from quizgen.maker import indexes
from quizgen.maker.evidence.features import Features
from quizgen.maker.sentences.printing import short_meaning
from quizgen.maker.words import fields

Sounds = dict[str, dict[str, list[int]]]


@dataclass(eq=False, slots=True)
class Word:
    """In the sense to learn first. Its entry and that sense are read only when they are asked for."""

    features: Features
    id: int
    spelling: str
    reading: str
    grade: int
    word_class: str
    normal_form: str
    unwritten: WordSense | None = None  # for a word that the wordbook lacks

    @property
    def entry(self) -> Entry:
        entry = self.features.lexicon.entry(self.id)
        assert entry
        return entry

    @property
    def sense(self) -> WordSense:
        return self.unwritten or self.features.wordbook.senses(self.id)[0]


def _facts(entry: Entry, sense: Head | WordSense) -> tuple[int, str, str, int, str, str]:
    return (
        entry.id,
        sense.spelling,
        sense.reading,
        LEVELS.index(sense.level),
        entry.word_class,
        entry.normal_form,
    )


class Neighbours:
    def __init__(self, features: Features) -> None:
        self._features, self._candidates, self._model = features, features.candidates, features.chosen
        self.words = [Word(features, *facts) for facts in self._kept("neighbours", self._of_the_wordbook)]
        self._written = len(self.words)
        if field := fields.of(features):
            marking = [
                word.entry for word in field.words if word.entry.commonness or len(word.entry.senses) == 1
            ]
            own = ((e, _unwritten(e, field.sense(e))) for e in marking if not features.wordbook.senses(e.id))
            self.words += [Word(features, *_facts(entry, sense), sense) for entry, sense in own]
        vectors = self._model.vectors
        self._is_known = np.array([word.normal_form in vectors for word in self.words], bool)
        self._known = UnitRows(vectors, (word.normal_form for word in compress(self.words, self._is_known)))
        self._unknown = self._vectors(compress(self.words, ~self._is_known))
        self.read_like = lru_cache(maxsize=256)(self._read_like)
        self.nearness = lru_cache(maxsize=64)(self._nearness)

    def _kept(self, name: str, work: Callable[[], Any]) -> Any:
        return indexes.kept(name, work, self._features.lexicon, self._features.wordbook)

    def _of_the_wordbook(self) -> list[tuple[int, str, str, int, str, str]]:
        found = ((self._features.lexicon.entry(head.id), head) for head in self._features.wordbook.firsts())
        return [_facts(entry, head) for entry, head in found if entry and not decency.is_delicate(entry)]

    def _vectors(self, words: Iterable[Word]) -> Matrix:
        row = np.dtype((np.float32, self._model.vectors.dimensions))
        return np.fromiter((self._vector(word.entry) for word in words), row)

    @property
    def matrix(self) -> Matrix:
        """A row for each word. It is large, and is made anew each time."""
        found = np.empty((len(self.words), self._model.vectors.dimensions), np.float32)
        found[self._is_known] = self._model.known(w.normal_form for w in compress(self.words, self._is_known))
        found[~self._is_known] = self._unknown
        return found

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
            alike = (word for word in self.words if not letters.isdisjoint(word.spelling))
            own = unit_rows(np.sum([own, *(linked or self._vectors(alike))], axis=0))
        cosines = np.empty(len(self.words), np.float32)
        cosines[self._is_known], cosines[~self._is_known] = self._known @ own, self._unknown @ own
        return self._model.all_scaled(cosines)

    def nearest(self, entry: Entry, rows: Iterable[int] | None = None) -> Iterator[tuple[Word, float]]:
        """Among all, or those at these places of `words`. Each comes with its nearness."""
        nearness = self.nearness(entry)
        places = np.arange(len(self.words)) if rows is None else np.fromiter(rows, int)
        for place in places[np.argsort(-nearness[places], kind="stable")]:
            if self.words[place].id != entry.id:
                yield self.words[place], float(nearness[place])

    @cached_property
    def by_class(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, word in enumerate(self.words):
            found[word.word_class].append(place)
        return found

    def _read_like(self, word_class: str, pattern: str) -> list[int]:
        matches = re.compile(pattern).fullmatch
        return [place for place in self.by_class[word_class] if matches(self.words[place].reading)]

    @cached_property
    def by_sound(self) -> Sounds:
        """For each reading of a kanji, the kanji that are read so, and in which words."""
        found = self._kept("sounds", lambda: self._add_sounds({}, range(self._written)))
        return self._add_sounds(found, range(self._written, len(self.words)))

    def _add_sounds(self, found: Sounds, places: range) -> Sounds:
        for place in places:
            for run, reading in furigana.align(self.words[place].spelling, self.words[place].reading):
                for sound in kanji.sounds(run, reading) or ():
                    found.setdefault(sound.base, {}).setdefault(sound.kanji, []).append(place)
        return found


def _unwritten(entry: Entry, place: int | None) -> WordSense:
    meaning, level = short_meaning(entry, place), entry.level or LEVELS[-1]
    return WordSense(entry.id, 0, entry.spelling, entry.reading, level, meaning, "", "", (), (), "", ())


of = lru_cache(maxsize=3)(Neighbours)
