from dataclasses import replace

import pytest

from lexicon.counts import topics


def test_words_of_one_field_are_nearer_and_both_ways_of_asking_agree(lexicon):
    sock, glove, tax = (lexicon.find(text)[0] for text in ("靴下", "手袋", "税金"))
    near, far = zip(*topics.load().compare(sock, [glove, tax]), strict=True)
    assert all(a > b for a, b in zip(near, far, strict=True))
    assert topics.load().between(sock, glove) == pytest.approx(near, abs=1e-5)


def test_an_unknown_word_is_near_nothing(lexicon):
    sock = lexicon.find("靴下")[0]
    assert topics.load().between(sock, replace(sock, id=1)) == (0, 0, 0)
