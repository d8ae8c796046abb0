import random
from dataclasses import replace

import pytest

from lexicon import ruby, sudachi, wordbook
from lexicon.dictionary.words import LEVELS
from quizgen.items.item import Option
from quizgen.maker.order import Order
from quizgen.maker.sentences.frames import FILE, Frame
from quizgen.questions.review import swaps
from recipes.wordbook.frames import frames


@pytest.fixture
def sense(word):
    return wordbook.load().senses(word("相変わらず").id)[0]


def test_the_file_has_every_sense_as_the_code_works_it_out(lexicon):
    every = frames(lexicon)
    assert FILE.read().keys() == {frame.name for frame in every}
    sample = random.Random(0).sample(every, 300)
    assert [FILE.get(frame.name) for frame in sample] == [frame.row() for frame in sample]


@pytest.mark.parametrize("grade", range(len(LEVELS)))
def test_the_file_changes_nothing_at_any_level(lexicon, sense, grade):
    assert Frame.of(sense, grade, lexicon).row() == Frame(sense, grade, lexicon).row()


def test_a_corrected_entry_is_not_taken_from_the_file(lexicon, sense):
    assert Frame.of(replace(sense, sentence="兄は【相変わらず】だ。"), 3, lexicon).stem[0] == "兄《あに》は"
    assert ruby.spoken(Frame.of(replace(sense, same=("今も",)), 3, lexicon).marked("今も")) == "いまも"


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_made_and_reviewed_without_the_tokenizer(maker, monkeypatch, level):
    monkeypatch.setattr(sudachi._local, "tokenizer", None, raising=False)
    items = maker.make(Order(count=20, level=level, seed=5)).items
    assert [len(swaps.offer(item, maker, []).rows) for item in items] == [4] * 20


def test_a_guess_is_pointed_out_once_a_teacher_has_changed_the_text(maker):
    [item] = maker.make(Order(count=1, level="N2")).items
    stem = replace(item.stem, marked_after="、辛《つら》いね。")
    options = (Option("辛《つら》いね。"), *item.options[1:])
    for changed in (replace(item, stem=stem), replace(item, options=options)):
        assert "辛" in [guess.text for guess in swaps.offer(changed, maker, []).guesses]
