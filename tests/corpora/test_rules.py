import sqlite3
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import UserError
from corpora import insight
from corpora.graph import Graph, Lists
from corpora.rules import Rules, choose
from tests.corpora import wiki

NAMES = list("ABCDEFGH")
CATEGORY = st.integers(0, len(NAMES) - 1)
WALK = """
    WITH RECURSIVE walk(category, depth) AS (
        SELECT id, 0 FROM included WHERE id NOT IN excluded
        UNION SELECT child, depth + 1 FROM walk JOIN nested ON parent = category
        WHERE depth < ? AND child NOT IN excluded AND child NOT IN hidden
    ) SELECT DISTINCT category FROM walk
"""


def lists(pairs):
    return Lists.of_pairs(*np.array(pairs, np.int32).reshape(-1, 2).T, len(NAMES))


class Articles(SimpleNamespace):
    def __len__(self):
        return 20

    def count_tokens(self, articles):
        return len(articles)


@settings(max_examples=200)
@given(
    st.lists(st.tuples(CATEGORY, CATEGORY), max_size=20),
    st.lists(st.tuples(CATEGORY, st.integers(0, 19)), max_size=30),
    st.lists(CATEGORY, min_size=1, max_size=3),
    st.lists(CATEGORY, max_size=2),
    st.lists(CATEGORY, max_size=2),
    st.none() | st.integers(0, 3),
)
def test_a_walk_agrees_with_a_recursive_sql_query(nested, filed, included, excluded, hidden, depth):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE nested(parent, child)").executemany(
        "INSERT INTO nested VALUES (?, ?)", nested
    )
    for table, ids in (("included", included), ("excluded", excluded), ("hidden", hidden)):
        database.execute(f"CREATE TABLE {table}(id)").executemany(f"INSERT INTO {table} VALUES (?)", zip(ids))
    reached = {row[0] for row in database.execute(WALK, [len(NAMES) if depth is None else depth])}
    database.close()

    store = Articles(graph=Graph(NAMES, np.isin(range(len(NAMES)), hidden), lists(nested), lists(filed)))
    chosen = choose(store, Rules([NAMES[n] for n in included], [NAMES[n] for n in excluded], depth))
    assert chosen.categories == len(reached)
    assert chosen.articles.tolist() == sorted({article for category, article in filed if category in reached})


def test_hidden_categories_are_entered_when_asked_for_or_named(store):
    rules = (Rules(["総記"]), Rules(["総記"], hidden=True), Rules([wiki.HIDDEN]))
    assert [len(choose(store, each).articles) for each in rules] == [10, 11, 1]


def test_an_exclusion_alone_takes_everything_else(store):
    assert len(choose(store, Rules(exclude=["文化"])).articles) == wiki.ARTICLES - 20


def test_a_pattern_fits_whole_names_and_only_a_star_is_special(store):
    def categories(pattern):
        return choose(store, Rules(["科学"], patterns=[pattern])).categories

    assert [categories(pattern) for pattern in ("*学", "物理", "[物]理学", "*", "(", "*ｽﾀﾌﾞ")] == [
        2,
        4,
        4,
        1,
        4,
        3,
    ]


def test_a_share_is_exact_repeatable_and_inside_a_larger_one(store):
    def drawn(sample, seed):
        return set(choose(store, Rules(sample=sample, seed=seed)).articles)

    assert len(drawn(25, 1)) == 30
    assert drawn(10, 1) < drawn(25, 1) == drawn(25, 1) != drawn(25, 2)


@pytest.mark.parametrize("wrong", [{"depth": -1}, {"sample": 0}, {"sample": float("nan")}, {"seed": -1}])
def test_impossible_rules_are_refused(wrong):
    with pytest.raises(UserError):
        Rules(**wrong)


def test_drift_shows_depths_and_branches(store):
    depths, branches = insight.drift(store, choose(store, Rules(["主題別分類"])))
    assert [(row.categories, row.articles) for row in depths] == [(1, 0), (10, 20), (11, 100), (1, 0)]
    assert branches[:2] == [insight.Branch(name, "主題別分類", 1, 20) for name in ("哲学", "科学")]


def test_coverage_counts_words_that_occur_often_enough(store, monkeypatch):
    levels, everything = {"N3": {"記事", "鯨"}}, np.arange(len(store))
    assert insight.coverage(store, everything[:6], levels) == ([insight.Coverage("N3", 2, 1, 0)], True)
    monkeypatch.setattr(insight, "COVERAGE_TOKENS", store.count_tokens(everything) // 2)
    assert insight.coverage(store, everything, levels) == ([insight.Coverage("N3", 2, 1, 1)], False)
