from dataclasses import replace
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from quizgen.items import kinds
from quizgen.items.item import Stem
from tests.questions.factory import ITEMS

MIRRORS = [replace(ITEMS[n + 1], target=ITEMS[n].key.lemma) for n in range(4)]
TELLING = [replace(ITEMS[9], stem=Stem("準備と用意は", "容易", "だ。"))]


@given(st.lists(st.sampled_from(ITEMS[:10] + MIRRORS + TELLING), max_size=14))
def test_items_are_put_apart_only_where_they_clash(items):
    groups = kinds.apart(items)
    assert sorted(place for group in groups for place in group) == list(range(len(items)))
    assert not any(kinds.clash(items[a], items[b]) for group in groups for a, b in combinations(group, 2))
    for first, later in combinations(groups, 2):
        assert all(any(kinds.clash(items[a], items[b]) for a in first) for b in later)
