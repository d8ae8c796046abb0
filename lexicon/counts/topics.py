"""What two pretrained sentence encoders make of each word's glosses and of its spelling.

recipes/counts/topics.py makes the vectors. They know which words belong to one field of meaning, which is
what makes a wrong option tempting, and they serve every model alike.
"""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexicon.dictionary.words import Entry

FILE = Path(__file__).parents[1] / "data" / "topics.npz"
SENSES = 3
SCALE = 127  # a unit vector's length in the file


class Topics:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._rows: dict[int, int] = {number: row for row, number in enumerate(stored["ids"].tolist(), 1)}
            # Row 0 is zeros, for an unknown word. A word with few senses repeats its first.
            self._spellings, self._glosses = stored["spellings"], stored["glosses"]
            self._senses = stored["senses"]
        self._stacked = lru_cache(maxsize=256)(self._stack)

    def spellings(self, entries: list[Entry]) -> NDArray[np.float32]:
        return self._spellings[self._find(entries)] / np.float32(SCALE)

    def senses(self, entries: list[Entry]) -> NDArray[np.float32]:
        """For each entry, a vector for each of its first senses."""
        return self._glosses[self._senses[self._find(entries)]] / np.float32(SCALE)

    def compare(self, entry: Entry, others: list[Entry]) -> tuple[list[float], list[float], list[float]]:
        """Its cosines to the others: by spelling, by main senses, and by the two nearest senses."""
        spellings, senses = self.spellings([entry, *others]), self.senses([entry, *others])
        glosses = senses[1:] @ senses[0].T
        return (
            (spellings[1:] @ spellings[0]).tolist(),
            glosses[:, 0, 0].tolist(),
            glosses.max((1, 2)).tolist(),
        )

    def between(self, a: Entry, b: Entry) -> tuple[float, float, float]:
        """As `compare`, for one pair."""
        spelt, *senses = (self._stacked(a) @ self._stacked(b).T).tolist()
        return spelt[0], senses[0][1], max(max(row[1:]) for row in senses)

    def _stack(self, entry: Entry) -> NDArray[np.float32]:
        row = self._rows.get(entry.id, 0)
        rows = self._spellings[row : row + 1], self._glosses.take(self._senses[row], axis=0)
        return np.concatenate(rows) / np.float32(SCALE)

    def _find(self, entries: list[Entry]) -> list[int]:
        return [self._rows.get(entry.id, 0) for entry in entries]


@cache
def load() -> Topics:
    return Topics(FILE)
