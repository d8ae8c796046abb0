"""Several models on the same questions: who is ahead, and whether by more than noise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from common.progress import Progress
from embeddings.lab import scoring
from embeddings.lab.benchmarks import Pair, Question
from embeddings.lab.scoring import Answers, Figures, Mask
from embeddings.phrases import PhraseReader

SIGNIFICANCE = 0.05
MIN_COMMON_ITEMS = 30


@dataclass
class Entrant:
    figures: Figures
    answers: Answers

    @property
    def name(self) -> str:
        return self.figures["model"]


def enter(
    name: str, reader: PhraseReader, questions: Sequence[Question], pairs: Sequence[Pair], progress: Progress
) -> Entrant:
    vectors, answers = reader.vectors, scoring.answer(reader, questions, progress)
    figures = {
        "model": name,
        "articles": vectors.recipe.get("articles"),
        "tokens": vectors.recipe.get("tokens"),
        "vocabulary": len(vectors),
        "estimated": int((vectors.counts == 0).sum()),
        **answers.figures(),
        "random_cosine": scoring.random_cosine(vectors),
        **scoring.correlate(reader, pairs, progress),
    }
    return Entrant(figures, answers)


def compare(entrants: Sequence[Entrant]) -> Figures:
    """The best has most right answers: a question that a model cannot score is one that it cannot write."""
    sharing, common = _common_items(entrants)
    best = max(entrants, key=lambda entrant: entrant.answers.right.sum())
    level = [
        entrant.name
        for entrant in entrants
        if entrant is not best and p_value(best.answers.right, entrant.answers.right) >= SIGNIFICANCE
    ]
    return {
        "models": [
            entrant.figures | {"common": entrant.answers.figures(common) if entrant.name in sharing else None}
            for entrant in entrants
        ],
        "common_items": int(common.sum()),
        "best": best.name,
        "level_with_best": level,
    }


def duel(one: Entrant, other: Entrant) -> Figures:
    both = one.answers.scored & other.answers.scored
    p = p_value(one.answers.right, other.answers.right)
    ahead = one.answers.right.sum() > other.answers.right.sum()
    return {
        "model": one.name,
        "against": other.name,
        "right": [int(entrant.answers.right.sum()) for entrant in (one, other)],
        "both_know": int(both.sum()),
        "accuracy_on_both": [entrant.answers.figures(both)["accuracy"] for entrant in (one, other)],
        "p": p,
        "verdict": "noise" if p >= SIGNIFICANCE else "better" if ahead else "worse",
    }


def p_value(one: Mask, other: Mask) -> float:
    """McNemar's exact test: only the questions on which two models differ say anything."""
    from scipy.stats import binomtest  # slow to import

    differing = int((one != other).sum())
    return float(binomtest(int((one & ~other).sum()), differing).pvalue) if differing else 1.0


def _common_items(entrants: Sequence[Entrant]) -> tuple[set[str], Mask]:
    """One tiny model would leave no common item, so the narrowest stand aside until enough remain."""
    ranked = sorted(entrants, key=lambda entrant: -entrant.answers.scored.sum())
    common = np.logical_and.accumulate([entrant.answers.scored for entrant in ranked])
    enough = min(MIN_COMMON_ITEMS, int(common[min(1, len(ranked) - 1)].sum()))
    count = int((common.sum(axis=1) >= enough).sum())
    return {entrant.name for entrant in ranked[:count]}, common[count - 1]
