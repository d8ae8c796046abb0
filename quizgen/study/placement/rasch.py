"""A Rasch model with guessing. Abilities and difficulties are logits on one scale.

A learner knows an item with the chance expit(ability - difficulty), and may guess one that they do not know.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from lexicon.dictionary.words import LEVELS

Floats = NDArray[np.float64]

# Of a placement question. With four, luck hides too much for 25 questions to find the level.
OPTIONS = 6
# Between two levels' typical words: whoever knows 80% of one level knows about half of the next.
SPACING = 1.5
# How far an item is taken to be from what its word's level and frequency suggest: half a level.
PRIOR_SPREAD = 0.75
# A learner moves up on knowing this share of a level's typical words, and so about half of the next level's.
MASTERY = 0.8
CUTS = SPACING * np.arange(len(LEVELS) - 1) + np.log(MASTERY / (1 - MASTERY))
ABILITY_MEAN, ABILITY_SPREAD = float(CUTS.mean()), 2 * SPACING
INTERVAL = 0.9
_GRID = ABILITY_MEAN + ABILITY_SPREAD * np.linspace(-2.5, 2.5, 100)


class Estimate(NamedTuple):
    value: float
    variance: float = PRIOR_SPREAD**2


class Response(NamedTuple):
    difficulty: Estimate
    right: bool | None  # None for "I don't know"


def grade(ability: float) -> int:
    return int(np.searchsorted(CUTS, ability))


def knowing(ability: ArrayLike, difficulty: ArrayLike, variance: ArrayLike) -> Floats:
    """The less sure a difficulty is, the flatter its curve."""
    return scipy.special.expit(
        np.subtract(ability, difficulty) / np.sqrt(1 + np.pi * np.asarray(variance) / 8)
    )


def guess_rate(wrong: ArrayLike, passed: ArrayLike, options: ArrayLike) -> Floats:
    """Whoever says "I don't know" in place of guessing is seldom right by luck."""
    luck = np.divide(1, options)
    guesses = np.divide(wrong, 1 - luck) + 1
    return luck * guesses / (guesses + passed)


@dataclass(frozen=True)
class Belief:
    """The chance of each ability, given some responses."""

    weights: Floats
    guess: float

    @classmethod
    def after(cls, responses: list[Response]) -> "Belief":
        outcomes = [one.right for one in responses]
        guess = float(guess_rate(outcomes.count(False), outcomes.count(None), OPTIONS))
        log_weights = -0.5 * ((_GRID - ABILITY_MEAN) / ABILITY_SPREAD) ** 2
        difficulties = np.reshape([one.difficulty for one in responses], (-1, 2))
        chances = guess + (1 - guess) * knowing(_GRID[:, None], *difficulties.T)
        likelihoods = np.where(list(map(bool, outcomes)), chances, 1 - chances)
        return cls(scipy.special.softmax(log_weights + np.log(likelihoods).sum(axis=1)), guess)

    @property
    def ability(self) -> float:
        return float(self.weights @ _GRID)

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.interp(
            [(1 - INTERVAL) / 2, (1 + INTERVAL) / 2], self.weights.cumsum() - self.weights / 2, _GRID
        )
        return float(low), float(high)

    @property
    def grade(self) -> int:
        return grade(self.ability)

    def usefulness(self, difficulties: Floats, variances: Floats) -> Floats:
        """How much each item's answer is expected to settle on which side of each cut the ability lies."""
        chances = self.guess + (1 - self.guess) * knowing(_GRID[:, None], difficulties, variances)
        right, above = self.weights @ chances, self.weights * (CUTS[:, None] < _GRID)
        covariances = above @ chances - np.outer(above.sum(axis=1), right)
        return (covariances**2).sum(axis=0) / (right * (1 - right))


class Answers(NamedTuple):
    """One row an answer. People and items are numbered from 0."""

    people: NDArray
    items: NDArray
    right: NDArray
    passed: NDArray
    options: NDArray


def fit(priors: Floats, answers: Answers) -> list[Estimate]:
    """Each item's likeliest difficulty. The priors anchor the scale."""
    people, items, right, passed, options = answers
    count, heads = len(priors), people.max() + 1
    guess = guess_rate(
        np.bincount(people, ~right & ~passed)[people], np.bincount(people, passed)[people], options
    )
    means = np.concatenate([priors, np.full(heads, ABILITY_MEAN)])
    spreads = np.repeat([PRIOR_SPREAD, ABILITY_SPREAD], [count, heads])

    def chances(values: Floats) -> tuple[Floats, Floats]:
        known = scipy.special.expit(values[count + people] - values[items]).clip(1e-9, 1 - 1e-9)
        return known, guess + (1 - guess) * known

    def loss(values: Floats) -> tuple[float, Floats]:
        known, chance = chances(values)
        pull, off = known * (right - chance) / chance, (values - means) / spreads
        slope = np.concatenate([np.bincount(items, pull, count), -np.bincount(people, pull, heads)])
        return off @ off / 2 - np.log(np.where(right, chance, 1 - chance)).sum(), slope + off / spreads

    values = scipy.optimize.minimize(loss, means, jac=True, method="L-BFGS-B").x
    known, chance = chances(values)
    information = np.bincount(items, known**2 * (1 - chance) / chance, count) + PRIOR_SPREAD**-2
    return [
        Estimate(float(value), float(1 / sure))
        for value, sure in zip(values[:count], information, strict=True)
    ]
