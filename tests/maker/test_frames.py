import json
import random
from dataclasses import replace

import pytest

from lexicon import ruby, sudachi, wordbook
from lexicon.dictionary.words import LEVELS
from lexicon.script import has_kanji
from quizgen.items.item import Option
from quizgen.maker.order import Order
from quizgen.maker.sentences.frames import FILE, Frame, underlines_more
from quizgen.maker.words.glossing import explained
from quizgen.questions.review import swaps
from recipes.wordbook.frames import frames
from tests.maker.helpers import asked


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


@pytest.mark.parametrize(("target", "meaning"), [("南", "north"), ("売る", "bought"), ("おいしい", "bad")])
def test_a_key_for_more_than_the_word_has_its_own_meaning(maker, target, meaning):
    [item] = maker.make(Order(words=asked(maker, target))).items
    assert meaning in item.key.meaning


def test_every_such_key_is_explained(maker):
    wide = [sense for sense in wordbook.read() if sense.same and underlines_more(sense)]
    keys = [key for sense in wide for key in sense.same]
    assert len(keys) > 200 and [key for key in keys if not explained(key, "", maker.features).meaning] == []


def test_a_word_that_is_too_hard_for_the_class_says_so(maker):
    made = maker.make(Order(words=asked(maker, "取り消す", "徹底"), class_level="N5"))
    assert [reason for _, reason, _ in made.left_out] == ["above-level"] * 2


def test_no_kanji_of_the_file_lacks_its_reading():
    rows = map(json.loads, FILE.read().values())
    texts = (text for stem, _, _, *options in rows for text in (*stem, *(one[1] for one in options)))
    assert [t for t in texts if any(has_kanji(base) for base, said in ruby.segments(t) if not said)] == []
