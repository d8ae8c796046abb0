"""How words are used in real text: which go together, through which particle, and which replace which.

recipes/counts/usage.py makes the counts. They describe the language, so they serve every model alike.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

FILE = Path(__file__).parents[1] / "data" / "usage.npz"
# What may stand between two words that go together. The normal forms だ and 為る cover な, に and する, した.
LINKS = ("", "を", "に", "が", "と", "で", "の", "だ", "は", "も", "から", "へ", "為る")


class Usage:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.index: dict[str, int] = {
                normal_form: row for row, normal_form in enumerate(stored["keys"].tolist())
            }
            self.totals = stored["totals"]
            self.habit_rows = _unit(stored["habits"].astype(np.float32))
            links = np.stack([stored["before"], stored["after"]], axis=1, dtype=np.float32) + 0.1
            self._shares = links / links.sum(axis=2, keepdims=True)
            self._profiles: dict[str, Any] = json.loads(stored["translations"].tobytes(), object_hook=_packed)
            self._rewrites = {(a, b): count for a, b, count in stored["rewrites"].tolist()}
            self._following, self._preceding = _tables(
                stored["triple_steps"], stored["triple_counts"], len(self.index)
            )
        self.translations = lru_cache(maxsize=512)(self._translations)
        self.company = lru_cache(maxsize=512)(self._company)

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
        table = self._following if partner_first else self._preceding
        row = self.index.get(partner, -1) * len(LINKS) + LINKS.index(link)
        span = slice(table.indptr[row], table.indptr[row + 1]) if row >= 0 else slice(0)
        return table.indices[span], table.data[span]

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


def _packed(found: dict[str, Any]) -> Any:
    """A word's profile takes far less memory as text than as a dict."""
    return json.dumps(found) if all(isinstance(value, float) for value in found.values()) else found


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _count_of(row: int, rows: np.ndarray, counts: np.ndarray) -> int:
    place = rows.searchsorted(np.int32(row))
    return int(counts[place]) if place < len(rows) and rows[place] == row else 0


def _tables(steps: np.ndarray, counts: np.ndarray, size: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """A row for each (word, link): the words seen after it, and the words seen before it.

    The file holds each (first word, link, second word) as one number, sorted and given as steps.
    """
    front, second = (part.astype(np.int32) for part in np.divmod(np.cumsum(steps, dtype=np.int64), size))
    first, link = np.divmod(front, len(LINKS))
    shape = (size * len(LINKS), size)
    return (
        sparse.csr_array((counts, (front, second)), shape),
        sparse.csr_array((counts, (second * len(LINKS) + link, first)), shape),
    )


@cache
def load() -> Usage:
    return Usage(FILE)
