"""The chosen model's cosines, on a scale that means the same for every model."""

from functools import lru_cache

import numpy as np

from embeddings.store import Matrix, Vectors
from lexicon.dictionary.words import Entry
from quizgen.maker import thresholds


class Similarity:
    """0 is the cosine of two unrelated words, and 1 that of two words with the same first gloss.

    Raw cosines cannot be compared across models: a short training run leaves them all near 1.
    """

    def __init__(self, vectors: Vectors, options: list[Entry]) -> None:
        self.vectors = vectors
        self.options = [entry for entry in options if entry.normal_form in vectors]
        self.vector = lru_cache(maxsize=512)(self._vector)
        first_with: dict[tuple[str, str], str] = {}
        pairs = [
            (first_with.setdefault((e.pos, e.senses[0].glosses[0]), e.normal_form), e.normal_form)
            for e in self.options
        ]
        alike = [(a, b) for a, b in pairs if a != b][: thresholds.SCALE_SAMPLE]
        self._zero, self._span = 0.0, 1.0
        if len(alike) >= thresholds.MIN_SCALE_SAMPLE:
            drawn = np.random.default_rng(0).integers(len(self.options), size=(thresholds.SCALE_SAMPLE, 2))
            self._zero = self._median(
                [(self.options[a].normal_form, self.options[b].normal_form) for a, b in drawn]
            )
            self._span = max(self._median(alike) - self._zero, 1e-6)

    def _median(self, pairs: list[tuple[str, str]]) -> float:
        first, second = (self.vectors.unit(normal_forms) for normal_forms in zip(*pairs, strict=True))
        return float(np.median((first * second).sum(axis=1)))

    def knows(self, entry: Entry) -> bool:
        return entry.normal_form in self.vectors

    def _vector(self, entry: Entry) -> Matrix:
        return self.vectors.unit([entry.normal_form])[0]

    def between(self, a: Entry, b: Entry) -> float | None:
        if not (self.knows(a) and self.knows(b)):
            return None
        return (float(self.vector(a) @ self.vector(b)) - self._zero) / self._span

    def to_each(self, entry: Entry, others: list[Entry]) -> list[float]:
        """0 for a word that the model lacks."""
        known = [other for other in others if self.knows(other)] if self.knows(entry) else []
        found = (
            dict(zip(known, self.to_rows(self.matrix(known), entry).tolist(), strict=True)) if known else {}
        )
        return [found.get(other, 0.0) for other in others]

    def matrix(self, entries: list[Entry]) -> Matrix:
        return self.vectors.unit(entry.normal_form for entry in entries)

    def to_rows(self, matrix: Matrix, entry: Entry) -> Matrix:
        return ((matrix @ self.vector(entry) - self._zero) / self._span).astype(np.float32)
