"""Classical item analysis. A figure that the answers cannot support is None."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np
import scipy
from numpy.typing import NDArray

ENOUGH_LEARNERS = 10
SIGNIFICANCE = 0.05
UNANSWERED = -1


class Trouble(Enum):
    REVERSED = "reversed"  # stronger learners do worse
    OUTVOTED = "outvoted"  # one wrong option draws more learners than the key


@dataclass(frozen=True)
class Marking:
    accepted: Sequence[bool]  # by option
    void: bool = False


@dataclass(frozen=True)
class ItemFigures:
    picks: list[int]
    unanswered: int
    facility: float | None
    discrimination: float | None
    trouble: Trouble | None


@dataclass(frozen=True)
class Analysis:
    scores: list[int]
    out_of: int
    items: list[ItemFigures]
    kr20: float | None

    @property
    def too_few(self) -> bool:
        return len(self.scores) < ENOUGH_LEARNERS

    @property
    def mean(self) -> float | None:
        return float(np.mean(self.scores)) if self.scores and self.out_of else None

    @property
    def median(self) -> float | None:
        return float(np.median(self.scores)) if self.scores and self.out_of else None


def analyse(choices: Sequence[Sequence[int]], markings: Sequence[Marking]) -> Analysis:
    """`choices` has a row for each learner and a column for each question. No answer counts as wrong."""
    chosen = np.array(choices, dtype=int).reshape(len(choices), len(markings))
    right = np.zeros(chosen.shape)
    for column, marking in enumerate(markings):
        right[:, column] = np.isin(chosen[:, column], np.flatnonzero(marking.accepted))
    counted = right[:, [not marking.void for marking in markings]]
    scores = counted.sum(axis=1)
    items = [
        _item_figures(chosen[:, column], right[:, column], scores, marking)
        for column, marking in enumerate(markings)
    ]
    return Analysis([int(score) for score in scores], counted.shape[1], items, _kr20(counted))


def _item_figures(chosen: NDArray, right: NDArray, scores: NDArray, marking: Marking) -> ItemFigures:
    picks = [int((chosen == option).sum()) for option in range(len(marking.accepted))]
    facility = float(right.mean()) if len(right) else None
    discrimination = trouble = None
    if len(right) >= ENOUGH_LEARNERS and not marking.void:
        rest = scores - right
        if right.std() and rest.std():
            discrimination = float(np.corrcoef(right, rest)[0, 1])
        trouble = _trouble(picks, marking, discrimination, len(right))
    return ItemFigures(picks, len(chosen) - sum(picks), facility, discrimination, trouble)


def _trouble(
    picks: list[int], marking: Marking, discrimination: float | None, learners: int
) -> Trouble | None:
    """One-sided tests, so that a small class's noise seldom sends a good question back."""
    if discrimination is not None:
        t = scipy.special.stdtrit(learners - 2, SIGNIFICANCE)
        if discrimination < t / np.sqrt(learners - 2 + t**2):
            return Trouble.REVERSED
    pairs = list(zip(picks, marking.accepted, strict=True))
    key = sum(count for count, accepted in pairs if accepted)
    rival = max((count for count, accepted in pairs if not accepted), default=0)
    if rival > key and scipy.special.bdtr(key, key + rival, 0.5) < SIGNIFICANCE:
        return Trouble.OUTVOTED
    return None


def _kr20(right: NDArray) -> float | None:
    learners, questions = right.shape
    if learners < ENOUGH_LEARNERS or questions < 2 or not (spread := right.sum(axis=1).var()):
        return None
    return float(questions / (questions - 1) * (1 - right.var(axis=0).sum() / spread))
