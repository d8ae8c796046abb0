"""The chosen model's cosines, on a scale that means the same for every model."""

import numpy as np
from numpy.typing import NDArray

from embeddings.store import Vectors
from lexicon.words import Entry
from quizgen.questions.maker.candidates import Candidates

SAMPLE = 3000


class Similarity:
    """0 is the cosine of two unrelated words, and 1 that of two words with the same first gloss.

    Raw cosines cannot be compared across models: a short training run leaves them all near 1.
    """

    def __init__(self, vectors: Vectors, candidates: Candidates) -> None:
        self.vectors = vectors
        self.options = [entry for entry in candidates.options if entry.key in vectors]
        self._rows = {entry: row for row, entry in enumerate(self.options)}
        self._matrix = vectors.unit(entry.key for entry in self.options)
        first_with: dict[tuple[str, str], int] = {}
        alike = []
        for row, entry in enumerate(self.options):
            other = first_with.setdefault((entry.pos, entry.senses[0].glosses[0]), row)
            if self.options[other].key != entry.key:
                alike.append((other, row))
        self._zero, self._span = 0.0, 1.0
        if len(alike) >= 10:
            unrelated = np.random.default_rng(0).integers(len(self.options), size=(SAMPLE, 2))
            self._zero = self._median(unrelated)
            self._span = max(self._median(np.array(alike[:SAMPLE])) - self._zero, 1e-6)

    def _median(self, pairs: NDArray[np.int64]) -> float:
        return float(np.median((self._matrix[pairs[:, 0]] * self._matrix[pairs[:, 1]]).sum(axis=1)))

    def knows(self, entry: Entry) -> bool:
        return entry.key in self.vectors

    def vector(self, entry: Entry) -> NDArray[np.float32]:
        return self._matrix[self._rows[entry]] if entry in self._rows else self.vectors.unit([entry.key])[0]

    def between(self, a: Entry, b: Entry) -> float | None:
        if not (self.knows(a) and self.knows(b)):
            return None
        return (float(self.vector(a) @ self.vector(b)) - self._zero) / self._span

    def to_options(self, entry: Entry) -> NDArray[np.float32]:
        """To each of `options`."""
        return (self._matrix @ self.vector(entry) - np.float32(self._zero)) / np.float32(self._span)
