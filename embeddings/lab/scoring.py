"""One model on a benchmark: Toyota's measures, and the ones that decide."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.progress import Progress
from embeddings.lab.benchmarks import Pair, Question
from embeddings.phrases import PhraseReader
from embeddings.store import Vectors

Figures = dict[str, Any]
Mask = NDArray[np.bool_]

RANDOM_PAIRS = 5000
_Z = 1.96


@dataclass
class Answers:
    # A row a question: the target's cosine to the key, then to the wrong options from the nearest.
    # The row is NaN if the model has no vector for one of the five.
    cosines: NDArray[np.float64]

    @property
    def scored(self) -> Mask:
        return ~np.isnan(self.cosines[:, 0])

    @property
    def right(self) -> Mask:
        """A tie is not a right answer."""
        return self.cosines[:, 0] > self.cosines[:, 1] + 1e-6

    def figures(self, among: Mask | None = None) -> Figures:
        asked = self if among is None else Answers(self.cosines[among])
        rows, right = asked.cosines[asked.scored], int(asked.right.sum())
        figures: Figures = {
            "questions": len(asked.cosines),
            "scored": len(rows),
            "unscored": len(asked.cosines) - len(rows),
            "right": right,
            "coverage": _share(len(rows), len(asked.cosines)),
            "right_of_all": _share(right, len(asked.cosines)),
            "accuracy": _share(right, len(rows)),
        }
        figures["accuracy_low"], figures["accuracy_high"] = wilson(right, len(rows))
        measures: list[tuple[str, Any, Any]] = [
            ("margin", np.mean, rows[:, 0] - rows[:, 1]),
            ("key_mean", np.mean, rows[:, 0]),
            ("key_max", np.max, rows[:, 0]),
            ("key_min", np.min, rows[:, 0]),
        ]
        for column, place in enumerate(("nearest", "middle", "farthest"), 1):
            measures += [
                (f"{place}_mean", np.mean, rows[:, column]),
                (f"{place}_sd", np.std, rows[:, column]),
            ]
        return figures | {name: float(of(values)) if len(rows) else None for name, of, values in measures}


def answer(reader: PhraseReader, questions: Sequence[Question], progress: Progress) -> Answers:
    cosines = np.full((len(questions), 4), np.nan)
    for row, (target, *options) in enumerate(questions):
        found = np.array([reader.similarity(target, option) for option in options], dtype=float)
        if not np.isnan(found).any():
            cosines[row] = found[0], *sorted(found[1:], reverse=True)
        progress.advance(0)
    return Answers(cosines)


def correlate(reader: PhraseReader, pairs: Sequence[Pair], progress: Progress) -> Figures:
    from scipy.stats import spearmanr  # slow to import

    scored = []
    for first, second, score in pairs:
        if (cosine := reader.similarity(first, second)) is not None:
            scored.append((round(cosine, 6), score))
        progress.advance(0)
    columns = list(zip(*scored, strict=True))
    varies = bool(scored) and all(len(set(column)) > 1 for column in columns)
    spearman = float(spearmanr(*columns).statistic) if varies else None
    return {"pairs": len(pairs), "pairs_scored": len(scored), "spearman": spearman}


def random_cosine(vectors: Vectors) -> float:
    """What a cosine is worth in this model: the mean over random pairs of different words."""
    if len(vectors) < 2:
        return 1.0
    random = np.random.default_rng(0)
    first = random.integers(len(vectors), size=RANDOM_PAIRS)
    second = (first + random.integers(1, len(vectors), size=RANDOM_PAIRS)) % len(vectors)
    one, other = (vectors.unit(vectors.words[row] for row in rows) for rows in (first, second))
    return float((one * other).sum(axis=1).mean())


def wilson(right: int, total: int) -> tuple[float | None, float | None]:
    """The 95% confidence interval of a share."""
    if not total:
        return None, None
    centre = (right + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return max(centre - half, 0), min(centre + half, 1)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
