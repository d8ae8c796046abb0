"""How words are used in real text: which go together, through which particle, and which replace which.

recipes/counts/usage.py makes the counts. They describe the language, so they serve every model alike.
"""

import json
import re
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).parents[1] / "data" / "usage.npz"
# What may stand between two words that go together. The normal forms だ and 為る cover な, に and する, した.
LINKS = ("", "を", "に", "が", "と", "で", "の", "だ", "は", "も", "から", "へ", "為る")
_PROFILE = re.compile(rb'("(?:[^"\\]|\\.)*"): ?(\{[^{}]*\})')


class Usage:
    """Each part is read when it is first needed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.index: dict[str, int] = {word: row for row, word in enumerate(self._read("keys").tolist())}
        self.totals = self._read("totals")
        self.translations = lru_cache(maxsize=512)(self._translations)
        self.company = lru_cache(maxsize=512)(self._company)

    def _read(self, name: str) -> np.ndarray:
        with np.load(self._path) as stored:
            return stored[name]

    @cached_property
    def habit_rows(self) -> NDArray[np.float32]:
        return _unit(self._read("habits").astype(np.float32))

    @cached_property
    def _shares(self) -> NDArray[np.float32]:
        links = np.stack([self._read("before"), self._read("after")], axis=1, dtype=np.float32) + 0.1
        return links / links.sum(axis=2, keepdims=True)

    @cached_property
    def _profiles(self) -> dict[str, bytes]:
        """A word's profile takes far less memory as JSON than as a dict."""
        found = _PROFILE.findall(self._read("translations").tobytes())
        words = json.loads(b"[%b]" % b",".join(word for word, _ in found))
        return {word: profile for word, (_, profile) in zip(words, found, strict=True)}

    @cached_property
    def _rewrites(self) -> dict[tuple[int | None, int | None], int]:
        return {(a, b): count for a, b, count in self._read("rewrites").tolist()}

    @cached_property
    def _triples(self) -> "_Triples":
        return _Triples(self._read("triple_steps"), self._read("triple_counts"), len(self.index))

    def total(self, normal_form: str) -> int:
        return int(self.totals[self.index[normal_form]]) if normal_form in self.index else 0

    def count(self, first: str, link: str, second: str) -> int:
        return _count_of(self.index.get(second, -1), *self._beside(first, link, True))

    def share_before(self, link: str, normal_form: str) -> float:
        """How often the word comes after the link; for a noun that takes する, as a verb."""
        return (
            float(self._shares[self.index[normal_form], 0, LINKS.index(link)])
            if normal_form in self.index
            else 0.0
        )

    def share_after(self, normal_form: str, link: str) -> float:
        """How often the word is followed by the link."""
        return (
            float(self._shares[self.index[normal_form], 1, LINKS.index(link)])
            if normal_form in self.index
            else 0.0
        )

    def frame_distance(self, a: str, b: str) -> list[float]:
        """How differently two words take the particles before them and after them, from 0 to 1."""
        if a not in self.index or b not in self.index:
            return [0.5, 0.5]
        return (np.abs(self._shares[self.index[a]] - self._shares[self.index[b]]).sum(axis=1) / 2).tolist()

    def habits(self, normal_form: str) -> NDArray[np.float32]:
        """A unit vector (zero for an unknown word) that is close for words that fill the same slots."""
        return (
            self.habit_rows[self.index[normal_form]]
            if normal_form in self.index
            else np.zeros_like(self.habit_rows[0])
        )

    def _translations(self, normal_form: str) -> dict[str, float]:
        """The English stems that translators use for the word, as a vector that is short for a rare word."""
        return json.loads(self._profiles.get(normal_form) or "{}")

    def rewrites(self, hard: str, easy: str) -> int:
        """How often people who put a sentence into easy Japanese wrote `easy` for `hard`."""
        return self._rewrites.get((self.index.get(hard), self.index.get(easy)), 0)

    def _beside(self, partner: str, link: str, partner_first: bool) -> tuple[np.ndarray, np.ndarray]:
        side = self._triples.after if partner_first else self._triples.before
        if partner not in self.index:
            return np.zeros(0, np.int32), np.zeros(0, np.int32)
        return side(self.index[partner], LINKS.index(link))

    def _company(self, partner: str, link: str, partner_first: bool) -> "Company":
        return Company(self, *self._beside(partner, link, partner_first))


class Company:
    """The words seen in one place beside one partner, such as every verb after 約束を."""

    def __init__(self, usage: Usage, rows: np.ndarray, counts: np.ndarray) -> None:
        self._usage, self._rows, self._counts = usage, rows, counts
        self.total = int(counts.sum())
        weights = np.log1p(counts.astype(np.float32)) / np.log(usage.totals[rows] + 10, dtype=np.float32) ** 2
        self._centre = _unit(weights @ usage.habit_rows[rows])

    def count(self, normal_form: str) -> int:
        return _count_of(self._usage.index.get(normal_form, -1), self._rows, self._counts)

    def likeness(self, normal_form: str) -> float:
        """How like this company the word is, even if it was never seen in it."""
        return float(self._usage.habits(normal_form) @ self._centre)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _count_of(row: int, rows: np.ndarray, counts: np.ndarray) -> int:
    place = rows.searchsorted(rows.dtype.type(max(row, 0)))
    return int(counts[place]) if place < len(rows) and int(rows[place]) == row else 0


class _Triples:
    """The file holds each (first word, link, second word) as one number, sorted and given as steps."""

    def __init__(self, steps: np.ndarray, counts: np.ndarray, size: int) -> None:
        numbers = steps.astype(np.int64)
        numbers.cumsum(out=numbers)
        # Where those of each (first word, link) start.
        self._starts = numbers.searchsorted(np.arange(size * len(LINKS) + 1) * size).astype(np.int32)
        numbers %= size
        self._seconds, self._counts = numbers.astype(np.min_scalar_type(size)), counts

    @cached_property
    def _by_second(self) -> tuple[np.ndarray, np.ndarray]:
        places = self._seconds.argsort(kind="stable").astype(np.int32)
        return places, self._seconds[places]

    def after(self, word: int, link: int) -> tuple[np.ndarray, np.ndarray]:
        """The words that were seen there, in order, and how often."""
        row = word * len(LINKS) + link
        span = slice(self._starts[row], self._starts[row + 1])
        return self._seconds[span], self._counts[span]

    def before(self, word: int, link: int) -> tuple[np.ndarray, np.ndarray]:
        places, seconds = self._by_second
        own = places[slice(*seconds.searchsorted(np.array([word, word + 1], seconds.dtype)))]
        firsts, links = np.divmod(self._starts.searchsorted(own, "right") - 1, len(LINKS))
        return firsts[links == link], self._counts[own[links == link]]


@cache
def load() -> Usage:
    return Usage(FILE)
