"""What each kind promises, over seeded samples of the real wordbook."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from lexicon import furigana, ruby
from lexicon.dictionary.words import LEVELS
from lexicon.script import hiragana, kanji_in
from quizgen.items import kinds
from quizgen.items.interface import Review
from quizgen.items.learning import learn
from quizgen.maker import mock
from quizgen.maker.order import Asked, Order, ReviewFeedback
from quizgen.questions.handouts import safe_title
from tests.maker.helpers import asked

MIX = tuple(kinds.KINDS)


@cache
def drawn(maker, kind, count=120):
    return maker.make(Order(count, 7, kinds=(kind,))).items


def one(maker, kind, word, **order):
    [item] = maker.make(Order(words=asked(maker, word), kinds=(kind,), **order)).items
    return item


def wrong(item):
    return [option.text for option in item.options if option != item.key]


def test_the_wordbook_has_words_enough_for_each_kind(maker):
    book = maker.features.wordbook
    assert sum(any(sense.misfits for sense in own) for own in book.by_id.values()) >= 9000
    assert sum(len(found) >= 3 for found in book.misused.values()) >= 3000
    assert len(maker.make(Order(kinds=("formation",))).items) >= 150


def test_no_wrong_reading_or_spelling_is_in_the_dictionary_for_that_word(maker):
    for item in drawn(maker, "reading") + drawn(maker, "spelling"):
        forms = maker.lexicon.entry(item.entry).forms
        assert not set(wrong(item)) & {*forms, *map(hiragana, forms)}
        assert len({option.text for option in item.options}) == 4


@pytest.mark.parametrize(
    ("word", "accepted"), [("日本 にほん", "にっぽん"), ("明日 あした", "あす"), ("重複", "じゅうふく")]
)
def test_another_accepted_reading_is_never_wrong(maker, word, accepted):
    assert all(accepted not in wrong(one(maker, "reading", word, seed=seed)) for seed in range(8))


def test_a_homophone_is_never_a_wrong_spelling(maker):
    assert all("意思" not in wrong(one(maker, "spelling", "意志", seed=seed)) for seed in range(8))


def test_a_native_verb_gets_real_verbs_with_its_okurigana(maker):
    item = one(maker, "reading", "慌てる", word_only=True)
    assert all(text.endswith("てる") and maker.lexicon.find(text) for text in wrong(item))


@pytest.mark.parametrize(
    "word", ["褥瘡", "清拭", "今朝", "受付", "人々", "引き受ける", "一昨日 おととい", "お見舞い", "愛"]
)
@pytest.mark.parametrize("kind", ["reading", "spelling", "meaning"])
def test_any_dictionary_word_in_kanji_can_be_asked(maker, kind, word):
    assert one(maker, kind, word).kind == kind


def test_furigana_neither_answers_a_question_nor_lands_on_an_invented_word(maker):
    for item in drawn(maker, "reading") + drawn(maker, "spelling") + drawn(maker, "formation"):
        shown = kinds.concealed(item)
        layout = kinds.layout(shown)
        assert all(option.marked == option.text for option in item.options) and "《" not in layout.underlined
        if item.kind != "reading":
            assert not kanji_in(item.key.text) or item.target not in ruby.plain(layout.before + layout.after)


def test_a_passage_hides_what_its_questions_ask(maker):
    items = [one(maker, "reading", "会議"), one(maker, "spelling", "資料")]
    assert kinds.beside(furigana.annotate("会議室の資料を読む。"), items) == "会議室のしりょうを読《よ》む。"


def test_every_sentence_of_a_usage_question_underlines_its_word(maker):
    for item in drawn(maker, "usage"):
        assert all(option.parts[1] for option in item.options)
        assert item.target not in [option.lemma for option in item.options if option != item.key]


def test_a_list_s_meanings_are_the_options_in_its_language(maker):
    meanings = {"机": "cái bàn", "犬": "con chó", "雨": "mưa", "病院": "bệnh viện", "切符": "vé"}
    words = [word._replace(meaning=meanings[word.text]) for word in asked(maker, *meanings)]
    for item in maker.make(Order(words=words, kinds=("meaning",))).items:
        assert item.key.text == meanings[item.target] and set(wrong(item)) < set(meanings.values())
    [alone] = maker.make(Order(words=words[:1], kinds=("meaning",))).items
    assert (alone.form, alone.stem.text, alone.key.lemma) == ("reverse", "cái bàn", "机")


def test_a_class_is_shown_no_option_far_above_it(maker):
    words = [Asked(item.reading, maker.lexicon.entry(item.entry)) for item in drawn(maker, "cloze", 60)]
    items = maker.make(Order(words=words, kinds=MIX, class_level="N4")).items
    assert len(items) >= 57
    assert not {o.level for item in items for o in item.options if o != item.key} & {"N2", "N1"}


def test_a_rejection_teaches_its_own_kind_only(maker):
    item = one(maker, "cloze", "きっかけ")
    lesson = ReviewFeedback(bad_sentences=frozenset({(item.target, item.stem.text)}))
    order = Order(words=asked(maker, "きっかけ"), kinds=("cloze",), feedback={"cloze": lesson})
    assert maker.make(order).left_out == [("きっかけ", "held-back", "")]
    assert one(maker, "cloze", "きっかけ", feedback={"usage": lesson}) == item


@pytest.mark.parametrize("level", LEVELS)
def test_a_mock_section_has_the_exam_s_counts_and_no_clash(maker, level):
    items = mock.section(maker, Order(seed=3, level=level))
    assert Counter(item.kind for item in items) == +Counter(
        dict(zip(mock.KINDS, mock.COUNTS[level], strict=True))
    )
    assert not any(kinds.clash(a, b) for a, b in combinations(items, 2)) and len(kinds.apart(items)) == 1


def test_sheets_part_exactly_the_questions_that_clash(maker):
    items = [item for kind in MIX for item in maker.make(Order(25, 5, "N4", kinds=(kind,))).items]
    groups = kinds.apart(items)
    assert len(groups) > 1
    assert not any(kinds.clash(items[a], items[b]) for group in groups for a, b in combinations(group, 2))


def test_a_title_that_names_a_blank_s_answer_gives_way(maker):
    assert safe_title("遠慮、準備", [one(maker, "cloze", "準備")]) == "文脈規定"
    assert safe_title("遠慮、準備", [one(maker, "usage", "遠慮", class_level="N2")]) == "遠慮、準備"


def test_a_usage_question_underlines_its_word_alike_in_every_sentence(maker):
    item = one(maker, "usage", "辞任")
    assert {ruby.plain(option.parts[1]) for option in item.options} == {"辞任"}


@pytest.mark.parametrize("seed", range(4))
def test_a_wrong_reading_is_one_that_could_be_said_and_keeps_a_part_of_a_compound(maker, seed):
    assert not any(text.endswith("っ") for text in wrong(one(maker, "reading", "滞納", seed=seed)))
    assert any(text.startswith("さき") for text in wrong(one(maker, "reading", "先走る", seed=seed)))
    assert not any("うわが" in text for text in wrong(one(maker, "reading", "盛り上がる", seed=seed)))


def test_a_word_in_kana_answers_its_reading_question(maker):
    item, other = one(maker, "reading", "調べる", class_level="N2"), one(maker, "cloze", "果物")
    spelt_out = replace(other, stem=replace(other.stem, marked_before="じしょで　しらべた　"))
    assert not kinds.clash(item, other) and kinds.clash(item, spelt_out)
    assert kinds.apart([item, spelt_out]) == [[0], [1]]


def test_two_blanks_with_the_same_options_are_not_asked_together(maker):
    item, other = one(maker, "cloze", "春休み"), one(maker, "cloze", "果物")
    assert kinds.clash(item, replace(other, options=item.options))


def test_a_usage_question_that_was_rejected_for_its_sentence_does_not_come_back(maker):
    item = one(maker, "usage", "準備")
    feedback = {"usage": learn([Review(item, item, False, "sentence")])}
    assert not maker.make(Order(words=asked(maker, "準備"), kinds=("usage",), feedback=feedback)).items


def test_a_passage_s_mix_has_a_question_for_so_many_characters_at_any_level(maker):
    passage = "".join(item.stem.text for item in drawn(maker, "cloze", 21))[:600]
    for level in ("N4", "N2"):
        assert (
            25
            <= len(maker.make(maker.for_class(Order(passage=passage, kinds=MIX, class_level=level))).items)
            <= 33
        )
