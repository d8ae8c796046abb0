"""Toyota's experiment: models of parts of one corpus, each beside a random sample of its size."""

import json
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from common import atomic
from common.errors import UserError
from common.progress import Progress
from corpora.arrays import Ints
from corpora.rules import MAINTENANCE, SUBJECTS, Rules, choose
from corpora.store import Store
from embeddings.lab import comparison
from embeddings.lab.comparison import Entrant
from embeddings.lab.scoring import Answers, Figures
from embeddings.store import Vectors
from embeddings.trainer import pipeline, training

MAX_GROUPS = 100
SHARES = (100, 75, 50, 25, 10)
COMBINATIONS = (("科学", "技術", "自然"), ("社会", "地理", "総記"), ("哲学", "文化"))


@dataclass
class Subset:
    name: str
    kind: str  # share, category, combination or control
    articles: Ints


# Scores a subset's model. It may enter further models made from it.
Judge = Callable[[Subset, Vectors], list[Entrant]]


def usual_groups(store: Store) -> list[list[str]]:
    """Those of the paper's subjects, and of our combinations of them, that the corpus has."""
    groups = [*((subject,) for subject in SUBJECTS), *COMBINATIONS]
    return [list(group) for group in groups if all(store.graph.get(name) is not None for name in group)]


def parse_groups(lines: Sequence[str]) -> list[list[str]]:
    """科学+技術 is a combination; the signs in C++ are part of a name."""
    groups = [
        [name.strip() for name in re.split(r"(?<![+＋])[+＋](?![+＋]|\s*$)", line)]
        for line in lines
        if line.strip()
    ]
    if len(groups) > MAX_GROUPS:
        raise UserError("Give at most %(limit)s categories and combinations.", limit=MAX_GROUPS)
    return groups


def plan(store: Store, groups: Sequence[Sequence[str]], seed: int) -> list[Subset]:
    subsets = [Subset(f"{n}%", "share", choose(store, Rules(sample=n, seed=seed)).articles) for n in SHARES]
    for number, (name, group) in enumerate({"+".join(group): group for group in groups}.items()):
        chosen = choose(store, Rules(include=group, patterns=MAINTENANCE))
        subsets += [
            Subset(name, "category" if len(group) == 1 else "combination", chosen.articles),
            Subset(_control_of(name), "control", _random_articles(store, chosen.tokens, [seed, number])),
        ]
    return subsets


def _control_of(name: str) -> str:
    return f"{name} (random)"


def _random_articles(store: Store, tokens: int, seed: list[int]) -> Ints:
    """Equal in tokens, since categories differ in the length of their articles."""
    order = np.random.default_rng(seed).permutation(len(store))
    totals = np.concatenate([[0], np.cumsum(store.token_counts[order], dtype=np.int64)])
    return np.sort(order[: np.abs(totals - tokens).argmin()])


class OneBar(Progress):
    """Shows many trainings as one phase."""

    def __init__(self, outer: Progress) -> None:
        self.outer, self.training = outer, False

    def phase(self, name: str, total: int | None = None) -> None:
        self.training = name == "Training"

    def advance(self, done: int = 1) -> None:
        self.outer.advance(done if self.training else 0)


def run(
    store: Store,
    subsets: Sequence[Subset],
    preset: str,
    seed: int,
    workers: int,
    judge: Judge,
    progress: Progress,
) -> Figures:
    """A subset that was scored before a crash is not trained again."""
    settings = [training.preset(preset, store.count_tokens(subset.articles), seed) for subset in subsets]
    results = [progress.workdir / f"subset-{number}.json" for number in range(len(subsets))]
    left = [work for work in zip(subsets, settings, results, strict=True) if not work[2].exists()]
    progress.phase(
        "Training the subsets", sum(store.count_tokens(s.articles) * own.epochs for s, own, _ in left)
    )
    for subset, own, result in left:
        progress.log(f"{subset.name}: {len(subset.articles):,} articles")
        folder = result.with_suffix("")
        try:
            vectors = pipeline.learn([(store, subset.articles)], own, workers, folder, OneBar(progress))
        except UserError:  # too small to train on
            if subset is subsets[0]:
                raise
            entrants = []
        else:
            entrants = judge(subset, vectors)
        saved = [
            (entrant.figures | {"kind": subset.kind}, entrant.answers.cosines.tolist())
            for entrant in entrants
        ]
        atomic.write_text(result, json.dumps(saved))
        shutil.rmtree(folder, ignore_errors=True)

    entered = {
        figures["model"]: Entrant(figures, Answers(np.array(cosines)))
        for result in results
        for figures, cosines in json.loads(result.read_text())
    }
    controlled = [name for name in entered if _control_of(name) in entered]
    return comparison.compare(list(entered.values())) | {
        "duels": [comparison.duel(entered[name], entered[_control_of(name)]) for name in controlled],
        "too_small": [subset.name for subset in subsets if subset.name not in entered],
    }
