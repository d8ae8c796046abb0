"""How well placement finds simulated learners' levels: python -m benchmarks.placement [--seed N]

No real learner is measured. Simulated ones have abilities spread evenly over the five levels, and guess
whatever they do not know. The items are the real pool, each with a true difficulty that is off its prior.
"""

import argparse
import os
import random
import sys
from typing import NamedTuple

import django
import numpy as np
from scipy.special import expit

from quizgen.study.placement import adaptive, rasch
from quizgen.study.placement.rasch import Answers, Belief, Estimate, Response

# Development used seeds 1 to 5 only.
SEED = 2027
# Each has true difficulties of its own, and one school's luck with them moves its figures by a point or two.
SCHOOLS = 20
LEARNERS = 250
EARLIER_LEARNERS = 300
NOISE = 0.75
EXACT, WITHIN_ONE = 0.75, 0.99


class Outcome(NamedTuple):
    exact: float
    within_one: float
    error: float  # root mean square, in levels
    covered: float  # by the stated interval

    def __str__(self) -> str:
        return f"{self.exact:12.1%}{self.within_one:12.1%}{self.error:8.2f}{self.covered:13.1%}"


class School:
    """`sharpness` under 1 makes the levels overlap more than the model assumes."""

    def __init__(self, priors: np.ndarray, seed: int, noise: float = NOISE, sharpness: float = 1) -> None:
        self.rng, self.sharpness, self.priors = random.Random(seed), sharpness, priors
        self.true = priors + np.random.default_rng(seed).normal(0, noise, len(priors))
        self.believed = [Estimate(prior) for prior in priors]

    def learner(self) -> float:
        return self.rng.uniform(rasch.CUTS[0] - rasch.SPACING, rasch.CUTS[-1] + rasch.SPACING)

    def sit(self, ability: float, is_adaptive: bool = True) -> tuple[Belief, dict[int, bool]]:
        """A fixed test takes one item from each 25th of the pool, by difficulty."""
        believed, answers, responses = np.array(self.believed), {}, []
        for stratum in np.array_split(np.argsort(believed[:, 0]), adaptive.LENGTH):
            if is_adaptive:
                left = [item for item in range(len(believed)) if item not in answers]
                item = left[adaptive.ranked(Belief.after(responses), believed[left], self.rng)[0]]
            else:
                item = self.rng.choice(stratum.tolist())
            knows = self.rng.random() < expit(self.sharpness * (ability - self.true[item]))
            answers[item] = bool(knows or self.rng.random() < 1 / rasch.OPTIONS)
            responses.append(Response(self.believed[item], answers[item]))
        return Belief.after(responses), answers

    def learn(self, learners: int) -> None:
        rows = [(who, *answer) for who in range(learners) for answer in self.sit(self.learner())[1].items()]
        people, items, right = map(np.array, zip(*rows, strict=True))
        self.believed = rasch.fit(
            self.priors,
            Answers(people, items, right, np.zeros_like(right), np.full(len(rows), rasch.OPTIONS)),
        )


def measure(schools: list[School], learners: int, is_adaptive: bool = True) -> Outcome:
    rows = []
    for school in schools * learners:
        belief = school.sit(ability := school.learner(), is_adaptive)[0]
        off, (low, high) = abs(belief.grade - rasch.grade(ability)), belief.interval
        rows.append((off == 0, off <= 1, (belief.ability - ability) ** 2, low <= ability <= high))
    exact, within_one, squared, covered = np.mean(rows, axis=0)
    return Outcome(exact, within_one, squared**0.5 / rasch.SPACING, covered)


def real_priors() -> np.ndarray:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
    django.setup()
    from embeddings import starter
    from quizgen.maker.maker import Maker
    from quizgen.questions import making

    return np.array(
        [one.prior for one in adaptive.pool(Maker(making.lexicon(), starter.vectors(), starter.vectors()))]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--learners", type=int, default=LEARNERS, help="in each school")
    options, priors = parser.parse_args(), real_priors()
    print(f"A simulation: {SCHOOLS} schools of {options.learners} learners, seed {options.seed}")
    print(f"{'':48} right level  within one   error  in interval")

    def build(**truth: float) -> list[School]:
        return [School(priors, options.seed * SCHOOLS + number, **truth) for number in range(SCHOOLS)]

    def report(name: str, schools: list[School], is_adaptive: bool = True) -> Outcome:
        outcome = measure(schools, options.learners, is_adaptive)
        print(f"{name:48}{outcome}", flush=True)
        return outcome

    schools = build()
    fixed, new = report("A fixed test", schools, False), report("Adaptive, on a new installation", schools)
    for school in schools:
        school.learn(EARLIER_LEARNERS)
    learnt = report(f"Adaptive, after {EARLIER_LEARNERS} learners' answers", schools)
    print("Without a bar, on a new installation:")
    report("Difficulties twice as far from the priors", build(noise=2 * NOISE))
    report("Levels two thirds as far apart as assumed", build(sharpness=2 / 3))
    is_met = all(
        one.exact >= EXACT and one.within_one >= WITHIN_ONE and one.error < fixed.error
        for one in (new, learnt)
    )
    sys.exit(0 if is_met else "A bar was missed.")


if __name__ == "__main__":
    main()
