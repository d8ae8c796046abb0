import pytest

from lexicon import inflection, spelling
from lexicon.dictionary import decency, glosses


@pytest.mark.parametrize(
    ("typed", "usual", "key", "pos"),
    [
        ("屡々", "しばしば", "屡々", "adverb"),
        ("全て", "すべて", "全て", "noun"),
        ("頑丈", "頑丈", "頑丈", "adjective"),
        ("諦める", "諦める", "諦める", "verb"),
        ("火曜", "火曜", "火曜", "noun"),
    ],
)
def test_a_word_has_its_usual_spelling_beside_its_key(lexicon, typed, usual, key, pos):
    entry = lexicon.find(typed)[0]
    assert (entry.spelling, entry.normal_form, entry.pos) == (usual, key, pos)


def test_a_reading_tells_homographs_apart(lexicon):
    assert "spicy" in lexicon.find("辛い", "からい")[0].senses[0].glosses
    assert "painful" in lexicon.find("辛い", "つらい")[0].senses[0].glosses


def test_the_lists_give_levels_even_where_they_pack_two_spellings_into_one_field(lexicon):
    assert [lexicon.find(word)[0].level for word in ("学校", "川", "初め")] == ["N5"] * 3
    assert lexicon.find("始め")[0].spelling == "初め"


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("書く", "書く 書き 書いて 書いた 書か 書けば 書こう 書け 書かれ"),
        ("泳ぐ", "泳ぐ 泳ぎ 泳いで 泳いだ 泳が 泳げば 泳ごう 泳げ 泳がれ"),
        ("買う", "買う 買い 買って 買った 買わ 買えば 買おう 買え 買われ"),
        ("行く", "行く 行き 行って 行った 行か 行けば 行こう 行け 行かれ"),
        ("帰る", "帰る 帰り 帰って 帰った 帰ら 帰れば 帰ろう 帰れ 帰られ"),
        ("変える", "変える 変え 変えて 変えた 変え 変えれば 変えよう 変えろ 変えられ"),
        ("準備", "準備する 準備し 準備して 準備した 準備し 準備すれば 準備しよう 準備しろ 準備され"),
    ],
)
def test_verbs_take_every_form(lexicon, word, forms):
    entry = lexicon.find(word)[0]
    assert [inflection.verb(entry, word, form) for form in inflection.VERB_FORMS] == forms.split()


def test_an_irregular_verb_or_a_plain_noun_has_no_form_rather_than_a_wrong_one(lexicon):
    assert [inflection.verb(lexicon.find(word)[0], word, "negative") for word in ("来る", "有る", "机")] == [
        None
    ] * 3


@pytest.mark.parametrize(
    ("word", "form", "inflected"),
    [
        ("高い", "past", "高かった"),
        ("静か", "past", "静かだった"),
        ("きれい", "attributive", "きれいな"),
        ("良い", "te", "良くて"),
    ],
)
def test_both_kinds_of_adjective_take_the_same_forms(lexicon, word, form, inflected):
    assert inflection.adjective(lexicon.find(word)[0], word, form) == inflected


def test_kanji_above_the_level_become_kana(lexicon):
    assert [spelling.for_grade(lexicon.find("準備")[0], grade) for grade in (1, 2)] == ["じゅんび", "準備"]
    assert spelling.for_grade(lexicon.find("学校")[0], 0) == "学校"


def test_two_ways_of_writing_a_gloss_have_one_core():
    assert glosses.core("to prepare (a meal)") == glosses.core("preparation")
    assert glosses.core("to give up") in " ".join(glosses.stems("She gave up."))


def test_a_word_is_unfit_by_its_main_sense_only(lexicon):
    assert decency.is_unfit(lexicon.find("売春")[0])
    assert not decency.is_unfit(lexicon.find("行く")[0])
