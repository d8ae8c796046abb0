"""Combinations of two or three words that make a clause in real text, such as 約束 + を + 守る.

recipes/counts/clauses.py counts them. The question maker composes sentences from them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

FILE = Path(__file__).parents[1] / "data" / "clauses.npz"
PARTICLES = ("", "を", "が", "に", "と")
ENDINGS = ("past", "ongoing", "negative", "passive", "state")
ROLES = ("modifier", "noun", "adverb", "predicate")


class Sightings(NamedTuple):
    seen: int
    alone: int  # with no other word depending on it
    pointed: int  # after この or その
    owned: int  # after 彼の or the like
    after_person: int  # with a person as its subject
    everyday: int  # in modern everyday sentences


class Clause(NamedTuple):
    """Words are normal forms, or empty. With no predicate it is only a noun and its adjective."""

    modifier: str
    noun: str
    adverb: str
    predicate: str
    particle: str
    ending: str
    sightings: Sightings


class Clauses:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._keys: list[str] = stored["keys"].tolist()
            self._table = table = stored["table"].T
        self._index = {normal_form: number for number, normal_form in enumerate(self._keys)}
        words = table[:, :4].ravel()
        places = np.flatnonzero(words).astype(np.int32)
        places = places[np.argsort(words[places], kind="stable")]
        self._rows = places // 4
        self._starts = words[places].searchsorted(np.arange(len(self._keys) + 1))
        size, seen = len(self._keys), table[:, 6]
        cores = table[(table[:, 0] == 0) & (table[:, 2] == 0)]
        self._totals = np.zeros((2, size, len(Sightings._fields)), np.int32)
        np.add.at(self._totals[0], cores[:, 1], cores[:, 6:])
        np.add.at(self._totals[1], cores[:, 3], cores[:, 6:])
        as_modifier, as_adverb = (np.bincount(table[:, role], seen, size) for role in (0, 2))
        self._adverbial = as_adverb / (as_modifier + as_adverb + 1)
        past, ongoing = (np.bincount(table[:, 3], seen * (table[:, 5] == n), size) for n in (0, 1))
        self._ongoing = ongoing / (past + ongoing + 5)
        self._adverbial[0] = self._ongoing[0] = 0

    def holding(self, normal_form: str, count: int) -> list[Clause]:
        """The word's commonest clauses."""
        number, normal_forms = self._index.get(normal_form, 0), self._keys
        rows = self._rows[self._starts[number] : self._starts[number + 1]][:count]
        return [
            Clause(
                normal_forms[a],
                normal_forms[b],
                normal_forms[c],
                normal_forms[d],
                PARTICLES[e],
                ENDINGS[f],
                Sightings(*counts),
            )
            for a, b, c, d, e, f, *counts in self._table[rows].tolist()
        ]

    def of_noun(self, normal_form: str) -> Sightings:
        return Sightings(*self._totals[0, self._index.get(normal_form, 0)].tolist())

    def of_predicate(self, normal_form: str) -> Sightings:
        return Sightings(*self._totals[1, self._index.get(normal_form, 0)].tolist())

    def share_adverbial(self, normal_form: str) -> float:
        """How often an adjective goes with a verb, not a noun."""
        return float(self._adverbial[self._index.get(normal_form, 0)])

    def share_ongoing(self, normal_form: str) -> float:
        """How often a verb takes ている."""
        return float(self._ongoing[self._index.get(normal_form, 0)])


@cache
def load() -> Clauses:
    return Clauses(FILE)
