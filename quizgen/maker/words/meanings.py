"""A word's JMdict senses in a form that is quick to compare."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from lexicon.dictionary import glosses
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry, Sense

_TAGS_BY_POS = {
    "noun": {"n", "vs", "adj-no"},
    "verb": {"v1", "v5", "v5k-s", "vs-i", "v-special"},
    "adjective": {"adj-i", "adj-ix", "adj-na"},
    "adverb": {"adv", "adv-to"},
}
_DISUSED = {"arch", "sl", "vulg", "derog"}


@dataclass(slots=True)
class Glossed:
    """One sense: each gloss's core, weighted by how early the dictionary gives it."""

    sense: Sense
    weights: dict[str, float]
    originals: dict[str, str]
    total: float

    @classmethod
    def of(cls, sense: Sense) -> "Glossed":
        originals: dict[str, str] = {}
        for gloss in sense.glosses:
            if core := glosses.core(gloss):
                originals.setdefault(core, gloss)
        weights = {core: 1 / (1 + 0.35 * place) for place, core in enumerate(originals)}
        return cls(sense, weights, originals, sum(weights.values()) or 1.0)

    @property
    def first(self) -> str:
        return next(iter(self.weights), "")

    def covered_by(self, cores: Iterable[str]) -> float:
        return sum(self.weights[core] for core in self.weights.keys() & cores) / self.total

    def overlap(self, other: "Glossed") -> float:
        return math.sqrt(self.covered_by(other.weights) * other.covered_by(self.weights))


@dataclass(slots=True)
class Meaning:
    senses: list[Glossed]  # those in current use for the word's part of speech
    cores: frozenset[str]  # of every sense
    listed: frozenset[str]
    words: dict[str, float]  # a unit tf-idf vector of the glosses' words


class Meanings:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.of = lru_cache(maxsize=1536)(self._read)

    def _read(self, entry: Entry) -> Meaning:
        every = [Glossed.of(sense) for sense in entry.senses]
        own = _TAGS_BY_POS.get(entry.pos, set())
        current = [g for g in every if own.intersection(g.sense.tags) and _DISUSED.isdisjoint(g.sense.tags)]
        words: dict[str, float] = defaultdict(float)
        rarity = self._lexicon.gloss_word_rarity
        for rank, glossed in enumerate(current or every):
            for core, weight in glossed.weights.items():
                parts = core.split()
                for word in parts:
                    words[word] += rarity.get(word, rarity[""]) * weight / (1 + rank) / math.sqrt(len(parts))
        length = math.hypot(*words.values()) or 1.0
        return Meaning(
            senses=current or every,
            cores=frozenset(core for glossed in every for core in glossed.weights),
            listed=frozenset(map(glosses.core, entry.listed_meanings)) - {""},
            words={word: weight / length for word, weight in words.items()},
        )
