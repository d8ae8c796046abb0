import pytest

from lexicon.counts import usage


@pytest.mark.parametrize(("first", "link", "second"), [("約束", "を", "守る"), ("雨", "が", "降る")])
def test_a_pair_has_one_count_from_either_side(first, link, second):
    counts = usage.load()
    after, before = counts.company(first, link, True), counts.company(second, link, False)
    assert counts.count(first, link, second) == after.count(second) == before.count(first) > 0
    assert counts.count(second, link, first) == 0


def test_an_unknown_word_keeps_no_company():
    counts = usage.load()
    assert counts.count("ぬぬぬ", "を", "守る") == counts.count("約束", "を", "ぬぬぬ") == 0
    assert counts.company("ぬぬぬ", "を", False).total == 0
    assert not counts.translations("ぬぬぬ")
    assert "promis" in counts.translations("約束")
