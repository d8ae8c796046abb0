import girth.common
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from quizgen.classroom.marks import charts
from quizgen.classroom.marks.statistics import UNANSWERED, Marking, Trouble, analyse

KEY = Marking([True, False, False, False])


def simulated(seed, learners=40, questions=12):
    rng = np.random.default_rng(seed)
    ability, difficulty = rng.normal(0.8, 1.3, (learners, 1)), rng.normal(size=questions)
    right = rng.random((learners, questions)) < 1 / (1 + np.exp(difficulty - ability))
    return np.where(right, 0, rng.choice([1, 2, 3, UNANSWERED], right.shape))


@pytest.mark.parametrize("seed", range(5))
def test_the_figures_agree_with_girth_and_scipy(seed):
    choices = simulated(seed)
    right = (choices == 0).astype(int)
    ours = analyse(choices.tolist(), [KEY] * 12)
    theirs = girth.classical_test_statistics(right.T, start_value=0, stop_value=1)
    assert ours.kr20 == pytest.approx(girth.common.cronbach_alpha(right.T))
    assert [item.discrimination for item in ours.items] == pytest.approx(theirs["Item-Score Correlation"])
    assert [item.facility for item in ours.items] == pytest.approx(theirs["Mean"])
    expected = [stats.pointbiserialr(column, right.sum(axis=1) - column).statistic for column in right.T]
    assert [item.discrimination for item in ours.items] == pytest.approx(expected)
    assert [item.picks[2] for item in ours.items] == list((choices == 2).sum(axis=0))


def test_a_void_question_is_as_if_it_had_not_been_asked():
    choices = simulated(1)
    voided = analyse(choices.tolist(), [Marking(KEY.accepted, void=True), *[KEY] * 11])
    without = analyse(choices[:, 1:].tolist(), [KEY] * 11)
    assert (voided.scores, voided.out_of, voided.items[1:]) == (without.scores, 11, without.items)
    assert voided.kr20 == pytest.approx(without.kr20)


def test_too_few_answers_give_no_figures_that_need_more():
    found = analyse(simulated(1, learners=9).tolist(), [KEY] * 12)
    assert (found.too_few, found.kr20) == (True, None)
    assert {(item.discrimination, item.trouble) for item in found.items} == {(None, None)}


def test_a_miskeyed_question_is_found_and_sound_ones_seldom_are():
    caught = false_alarms = 0
    for seed in range(40):
        miskeyed, *sound = analyse(simulated(seed).tolist(), [Marking([0, 1, 0, 0]), *[KEY] * 11]).items
        caught += miskeyed.trouble is not None
        false_alarms += sum(item.trouble is not None for item in sound)
    assert caught >= 36
    assert false_alarms <= 0.02 * 40 * 11


def test_a_question_that_only_weak_learners_get_right_is_reversed():
    choices = [[1, 0, 0, 0]] * 6 + [[0, 1, 2, 0]] * 6
    assert analyse(choices, [KEY] * 4).items[0].trouble == Trouble.REVERSED


@given(
    st.lists(st.lists(st.integers(-1, 3), min_size=3, max_size=3), max_size=14), st.sets(st.integers(0, 2))
)
def test_any_answers_give_finite_figures_or_none(choices, void):
    found = analyse(choices, [Marking(KEY.accepted, index in void) for index in range(3)])
    assert found.kr20 is None or -100 < found.kr20 <= 1 + 1e-9
    for item in found.items:
        assert sum(item.picks) + item.unanswered == len(choices)
        assert item.discrimination is None or abs(item.discrimination) <= 1


@given(st.integers(0, 100))
def test_the_distribution_counts_every_score_once(out_of):
    bars = charts.distribution(list(range(out_of + 1)), out_of)
    assert sum(bar.count for bar in bars) == out_of + 1
    assert len(bars) <= charts.MAX_BARS
