"""Which articles a selection's rules take."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.errors import UserError
from corpora import limits, titles
from corpora.arrays import Ints
from corpora.graph import Graph
from corpora.store import Store

SUBJECTS = ("科学", "技術", "自然", "社会", "総記", "地理", "哲学", "人間", "文化", "歴史")
"""The children of 主題別分類 that Toyota starts from."""
MAINTENANCE = (
    "*スタブ*",
    "書きかけの*",
    "*を必要とする*記事*",
    "*が必要な記事*",
    "*が望まれる*",
    "*している記事*",
    "*のある記事*",
    "*のあるページ*",
    "*テンプレート*",
    "*ウィキプロジェクト*",
    "*ウィキデータ*",
    "ウィキペディア*の管理",
    "*曖昧さ回避*",
    "*リダイレクト*",
    "*のポータル",
    "*の画像",
    "追跡カテゴリ",
    "隠しカテゴリ",
)
MAX_SEED = 2**31 - 1
MAX_DEPTH = 1_000
NOWHERE = -1
# Gathering millions of links at once would take hundreds of megabytes in the web process.
BATCH_CATEGORIES = 2_000


@dataclass(frozen=True)
class Rules:
    include: Sequence[str] = ()
    """With none, every article is taken but those under an excluded category."""
    exclude: Sequence[str] = ()
    depth: int | None = None
    hidden: bool = False
    patterns: Sequence[str] = ()
    """A walk does not enter a category whose whole name fits one of these; * stands for any text."""
    sample: float = 100
    seed: int = 0

    def __post_init__(self) -> None:
        if self.depth is not None and not 0 <= self.depth <= MAX_DEPTH:
            raise UserError(
                "The depth must be from 0 to %(limit)d. Leave it out for no limit.", limit=MAX_DEPTH
            )
        if not 0 < self.sample <= 100:
            raise UserError("The share must be a percentage above 0 and at most 100.")
        if not 0 <= self.seed <= MAX_SEED:
            raise UserError("The seed must be from 0 to %(limit)d.", limit=MAX_SEED)
        if len(self.patterns) > limits.PATTERNS or any(len(pattern) > 255 for pattern in self.patterns):
            raise UserError("Give at most %(limit)d patterns, of 255 characters each.", limit=limits.PATTERNS)


def limit_of(include: Sequence[str], exclude: Sequence[str], depth: int | None) -> dict[str, Any]:
    """The parameter that limits an import to these categories, if any are named."""
    rules = Rules(include, exclude, depth)
    if depth is not None and not (include or exclude):
        raise UserError("A depth needs a category. Name one, or leave the depth out.")
    return {"only": asdict(rules)} if include or exclude else {}


@dataclass
class Walk:
    levels: list[Ints]
    """The categories first reached at each depth."""
    parents: Ints
    """For every category, the one that it was first reached from, or NOWHERE."""
    entries: Ints
    """For every article, the shallowest category that took it in, or NOWHERE."""


@dataclass
class Chosen:
    articles: Ints
    categories: int
    tokens: int
    walk: Walk | None
    """None when the rules include no category."""


def choose(store: Store, rules: Rules) -> Chosen:
    graph = store.graph
    included, excluded = (
        np.unique(np.array([graph.find(name) for name in names], np.int32))
        for names in (rules.include, rules.exclude)
    )
    closed = _fitting(graph, tuple(rules.patterns)) | (graph.hidden & (not rules.hidden))
    articles: Ints
    if len(included):
        closed[excluded] = True
        walk = _walk(store, np.setdiff1d(included, excluded), closed, rules.depth)
        articles, categories = np.flatnonzero(walk.entries != NOWHERE), sum(map(len, walk.levels))
    else:
        walk, barred = None, _walk(store, excluded, closed, rules.depth)
        articles, categories = (
            np.flatnonzero(barred.entries == NOWHERE),
            len(graph) - sum(map(len, barred.levels)),
        )
    articles = share(articles, rules.sample, rules.seed)
    return Chosen(articles, categories, store.count_tokens(articles), walk)


def some_articles(store: Store, rules: Rules) -> Chosen:
    chosen = choose(store, rules)
    if not len(chosen.articles):
        raise UserError(
            "These rules take no article. Include more categories, go deeper or take a larger share."
        )
    return chosen


def limit_in(store: Store) -> Rules | None:
    """The rules by which only some articles were imported or fetched."""
    return Rules(**only) if (only := store.about.get("only")) else None


def require_whole(store: Store, rules: Rules) -> None:
    """Refuses categories that reach beyond those imported. What the import excluded is not missed."""
    limit = limit_in(store)
    if not limit or not limit.include:
        return
    held, wanted = (
        {category for level in walk.levels for category in level.tolist()} if walk else set()
        for walk in (choose(store, one).walk for one in (limit, replace(rules, exclude=limit.exclude)))
    )
    if not wanted or not wanted <= held:
        raise UserError(
            "This corpus has only a part of “%(category)s”, since it was limited to %(names)s. "
            "Go less deep, or take the articles from elsewhere.",
            category=", ".join(rules.include),
            names=", ".join(limit.include),
        )


def share(articles: Ints, percent: float, seed: int) -> Ints:
    """With one seed, a smaller share lies inside a larger one."""
    if percent >= 100:
        return articles
    # RandomState's sequence is frozen, so a saved selection stays the same when NumPy is upgraded.
    return np.sort(np.random.RandomState(seed).permutation(articles)[: round(len(articles) * percent / 100)])


def _walk(store: Store, starts: Ints, closed: NDArray[np.bool_], depth: int | None) -> Walk:
    graph = store.graph
    walk = Walk([], np.full(len(graph), NOWHERE, np.int32), np.full(len(store), NOWHERE, np.int32))
    seen, level = closed.copy(), starts
    while len(level):
        walk.levels.append(level)
        seen[level] = True
        if depth is not None and len(walk.levels) > depth:
            break
        children, parents = graph.children.gather(level)
        fresh = ~seen[children]
        level, firsts = np.unique(children[fresh], return_index=True)
        walk.parents[level] = parents[fresh][firsts]
    for level in reversed(walk.levels):
        for some in np.array_split(level, len(level) // BATCH_CATEGORIES + 1):
            articles, categories = graph.members.gather(some)
            walk.entries[articles] = categories
    return walk


@lru_cache(maxsize=4)
def _fitting(graph: Graph, patterns: tuple[str, ...]) -> NDArray[np.bool_]:
    fits = np.zeros(len(graph), bool)
    for pattern in patterns:
        pattern = titles.folded(titles.normalise(titles.without_prefix(pattern)))
        matches = re.compile(fnmatch.translate(pattern.replace("[", "[[]"))).match
        candidates = graph.holding(max(re.split("[*?]", pattern), key=len))
        fits[[category for category in candidates if matches(graph.folded[category])]] = True
    return fits
