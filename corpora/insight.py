"""What a selection holds and how it got there, since a deep walk drifts off its topic."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from corpora.arrays import Ints
from corpora.rules import NOWHERE, Chosen, share
from corpora.store import Store

# A word has a vector when it occurs `min_count` times; these are the usual low and high settings.
RARE, COMMON = 5, 20
COVERAGE_TOKENS = 50_000_000


@dataclass
class Depth:
    depth: int
    categories: int
    articles: int
    """First reached at this depth."""


@dataclass
class Branch:
    name: str
    parent: str
    depth: int
    articles: int


@dataclass
class Example:
    title: str
    path: list[str]


@dataclass
class Coverage:
    level: str
    words: int
    rare: int
    common: int


def drift(store: Store, chosen: Chosen, limit: int = 8) -> tuple[list[Depth], list[Branch]]:
    """Articles by depth, and the subcategories through which most of them came."""
    if not chosen.walk or not chosen.walk.levels:
        return [], []
    walk, names = chosen.walk, store.graph.names
    brought = np.bincount(walk.entries[chosen.articles], minlength=len(names))
    depths = [Depth(depth, len(level), int(brought[level].sum())) for depth, level in enumerate(walk.levels)]
    for level in reversed(walk.levels[1:]):
        np.add.at(brought, walk.parents[level], brought[level])
    brought[walk.levels[0]] = 0
    branches = [
        Branch(
            names[category],
            names[walk.parents[category]],
            len(_path(chosen, category)) - 1,
            int(brought[category]),
        )
        for category in np.argsort(-brought, kind="stable")[:limit]
        if brought[category]
    ]
    return depths, branches


def examples(store: Store, chosen: Chosen, limit: int = 10) -> list[Example]:
    drawn = np.random.default_rng(0).choice(chosen.articles, min(limit, len(chosen.articles)), replace=False)
    return [explain(store, chosen, article) for article in drawn]


def explain(store: Store, chosen: Chosen, article: int) -> Example:
    """The shortest way from an included category to the article; empty if there is none."""
    path = _path(chosen, chosen.walk.entries[article]) if chosen.walk else []
    return Example(store.title(article), [store.graph.names[category] for category in path])


def _path(chosen: Chosen, category: int) -> list[int]:
    path: list[int] = []
    while chosen.walk and category != NOWHERE:
        path.append(category)
        category = chosen.walk.parents[category]
    return path[::-1]


def coverage(store: Store, articles: Ints, levels: Mapping[str, set[str]]) -> tuple[list[Coverage], bool]:
    """How many of each level's words occur often enough to be learnt, and whether that is exact.

    A large selection is counted on a random part, which gives a lower bound.
    """
    tokens = store.count_tokens(articles)
    counts = store.word_counts(share(articles, 100 * COVERAGE_TOKENS / max(tokens, 1), seed=0))
    rows = [
        Coverage(level, len(keys), *(sum(counts[key] >= least for key in keys) for least in (RARE, COMMON)))
        for level, keys in levels.items()
    ]
    return rows, tokens <= COVERAGE_TOKENS
