"""The maker against words that it must never choose. These fail if the scorers stop telling words apart."""

from pathlib import Path

import numpy as np
import pytest

from quizgen.maker import thresholds
from quizgen.maker.distractors import choosing
from quizgen.maker.keys import ranking
from quizgen.maker.sentences.slots import citation_slot

LINES = Path(__file__).with_name("forbidden.txt").read_text("utf-8").splitlines()[1:]
ROWS = [[part.split() for part in line.split("|")] for line in LINES]


def offered(maker, word, target, key):
    target, key = word(target), word(key)
    found = ranking.Key(key, None, citation_slot(target, key), 1)
    ranked = choosing.Distractors(maker.features).ranked(target, found, 3, 40)
    return {entry.spelling for entry in ranked[: thresholds.ALTERNATIVES]}


@pytest.mark.parametrize(("pair", "wrong_keys"), [row[:2] for row in ROWS])
def test_a_related_word_is_not_a_sure_key(maker, word, pair, wrong_keys):
    ranked = ranking.rank(word(pair[0]), list(map(word, wrong_keys)), lambda _: [], maker.features, floor=0)
    assert [found.entry for found in ranked if found.is_sure] == []


def test_most_of_the_right_keys_are_sure(maker, word):
    ranked = [ranking.rank(word(pair[0]), [word(pair[1])], lambda _: [], maker.features) for pair, *_ in ROWS]
    assert sum(any(found.is_sure for found in keys) for keys in ranked) >= len(ROWS) / 3


@pytest.mark.parametrize(("pair", "defensible"), [row[::2] for row in ROWS])
def test_a_defensible_word_is_not_a_distractor(maker, word, pair, defensible):
    found = offered(maker, word, *pair)
    assert found and not found.intersection(defensible)


def test_only_the_scorers_keep_them_out(maker, word, monkeypatch):
    chance = {"promising": 0.5, "tempting": 0.5, "suspect": 0, "faulty": 0}
    monkeypatch.setattr(choosing, "scorer", lambda name: lambda rows: np.full(len(rows), chance[name]))
    let_in = [pair for pair, _, defensible in ROWS if offered(maker, word, *pair).intersection(defensible)]
    assert len(let_in) >= 3
