"""How words are used in real text: which go together, through which particle, and which replace which.

scripts/count_usage.py makes the counts. They describe the language, so they serve every model alike.
"""

import json
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("data") / "usage.npz"
# What may stand between two words that go together. The keys だ and 為る cover な, に and する, した.
LINKS = ("", "を", "に", "が", "と", "で", "の", "だ", "は", "も", "から", "へ", "為る")


class Usage:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._index: dict[str, int] = {key: row for row, key in enumerate(stored["keys"].tolist())}
            self._totals = stored["totals"]
            links = np.stack([stored["before"], stored["after"]], axis=1) + 0.1
            habits = stored["habits"].astype(np.float32)
            # (first word, link, second word) as one sorted number
            self._triples = np.cumsum(stored["triple_steps"], dtype=np.int64)
            self._counts = stored["triple_counts"]
            self._translations: dict[str, dict[str, float]] = json.loads(stored["translations"].tobytes())
            self._rewrites = {(a, b): count for a, b, count in stored["rewrites"].tolist()}
        self._shares = (links / links.sum(axis=2, keepdims=True)).astype(np.float32)
        self._habits = habits / np.maximum(np.linalg.norm(habits, axis=1, keepdims=True), 1e-9)
        size = len(self._index)
        front, second = np.divmod(self._triples, size)
        first, link = np.divmod(front, len(LINKS))
        mirrored = (second * len(LINKS) + link) * size + first
        order = np.argsort(mirrored)
        self._mirrored, self._mirrored_counts = mirrored[order], self._counts[order]
        self.company = lru_cache(maxsize=512)(self._company)

    def total(self, key: str) -> int:
        return int(self._totals[self._index[key]]) if key in self._index else 0

    def count(self, first: str, link: str, second: str) -> int:
        if first not in self._index or second not in self._index:
            return 0
        triple = (self._index[first] * len(LINKS) + LINKS.index(link)) * len(self._index) + self._index[
            second
        ]
        place = self._triples.searchsorted(triple)
        return int(self._counts[place]) if place < len(self._counts) and self._triples[place] == triple else 0

    def share_before(self, link: str, key: str) -> float:
        """How often the word comes after the link; for a noun that takes する, as a verb."""
        return float(self._shares[self._index[key], 0, LINKS.index(link)]) if key in self._index else 0.0

    def share_after(self, key: str, link: str) -> float:
        """How often the word is followed by the link."""
        return float(self._shares[self._index[key], 1, LINKS.index(link)]) if key in self._index else 0.0

    def frame_distance(self, a: str, b: str) -> list[float]:
        """How differently two words take the particles before them and after them, from 0 to 1."""
        if a not in self._index or b not in self._index:
            return [0.5, 0.5]
        return (np.abs(self._shares[self._index[a]] - self._shares[self._index[b]]).sum(axis=1) / 2).tolist()

    def habits(self, key: str) -> NDArray[np.float32]:
        """A unit vector (zero for an unknown word) that is close for words that fill the same slots."""
        return self._habits[self._index[key]] if key in self._index else np.zeros_like(self._habits[0])

    def translations(self, key: str) -> dict[str, float]:
        """The English stems that translators use for the word, as a vector that is shorter the rarer it is."""
        return self._translations.get(key, {})

    def rewrites(self, hard: str, easy: str) -> int:
        """How often people who put a sentence into easy Japanese wrote `easy` for `hard`."""
        return self._rewrites.get((self._index.get(hard), self._index.get(easy)), 0)

    def _company(self, partner: str, link: str, partner_first: bool) -> "Company":
        triples, counts = (
            (self._triples, self._counts) if partner_first else (self._mirrored, self._mirrored_counts)
        )
        start = (self._index.get(partner, -1) * len(LINKS) + LINKS.index(link)) * len(self._index)
        low, high = np.searchsorted(triples, [start, start + len(self._index)])
        return Company(self, triples[low:high] - start, counts[low:high])


class Company:
    """The words seen in one place beside one partner, such as every verb after 約束を."""

    def __init__(self, usage: Usage, rows: NDArray[np.int64], counts: NDArray[np.uint16]) -> None:
        self._usage = usage
        self._rows, self._counts = rows, counts
        self.total = int(counts.sum())
        weights = (
            np.log1p(counts.astype(np.float32)) / np.log(usage._totals[rows] + 10).astype(np.float32) ** 2
        )
        centre = weights @ usage._habits[rows]
        self._centre = centre / max(float(np.linalg.norm(centre)), 1e-9)

    def count(self, key: str) -> int:
        row = self._usage._index.get(key, -1)
        place = int(self._rows.searchsorted(row))
        return int(self._counts[place]) if place < len(self._rows) and self._rows[place] == row else 0

    def likeness(self, key: str) -> float:
        """How like this company the word is, even if it was never seen in it."""
        return float(self._usage.habits(key) @ self._centre)


@cache
def load() -> Usage:
    return Usage(FILE)
