import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from embeddings.field.record import Definition, Field, Word
from quizgen.items import kinds
from quizgen.maker import thresholds
from quizgen.maker.order import Asked, Order
from quizgen.questions import field_source, making
from quizgen.questions.models import Question
from tests.questions import computing
from tests.questions.views.test_make import URL, make


@pytest.fixture
def field(desk, monkeypatch):
    return computing.install(monkeypatch)


def test_a_field_s_words_are_asked_in_its_own_sentences_and_definitions(desk, field):
    made = [question.item for question in make(desk, source="field", field_model=field.pk, count="")]
    assert len(made) >= 5 and len({item.kind for item in made}) >= 3
    for item in made:
        assert item.origin == "corpus" and "Wikipedia「" in item.stem.source
        assert item.kind == "term" or item.stem.around("").startswith(computing.SENTENCES[item.target][:1])


def test_its_words_are_browsed_by_level_and_those_ticked_are_asked(desk, field):
    def listed(**given):
        rows = desk.get(URL + "field/", {"field_model": field.pk} | given).context["rows"]
        return [row.word.text for row in rows]

    assert set(listed()) == set(computing.SENTENCES) and listed()[0] == "実装"
    assert "プログラム" in listed(field_level="N2") and "コンパイラ" not in listed(field_level="N2")
    assert listed(field_sorting="easy").index("プログラム") < listed(field_sorting="easy").index("演算")
    made = make(desk, source="field", field_model=field.pk, field_words=["転送", "暗号"], count="")
    assert {question.target for question in made} == {"転送", "暗号"} and "転送" not in listed()


def test_two_names_for_one_thing_are_never_each_other_s_wrong_option(field):
    made = (making.maker_for(field).make(Order(seed=seed, kinds=("term",))).items for seed in range(10))
    asked = [
        {option.lemma for option in item.options}
        for items in made
        for item in items
        if item.target == "印刷機"
    ]
    assert asked and not any("プリンター" in options for options in asked)


def test_a_list_takes_the_field_s_sentence(desk, field):
    [question] = make(desk, source="words", words="転送", mix="reading")
    assert question.item.sentence == computing.SENTENCES["転送"]


@pytest.mark.parametrize("name", ["print", "moodle", "gift", "quizlet", "csv"])
def test_an_export_credits_the_article(desk, field, name):
    make(desk, source="field", field_model=field.pk, field_words=["転送"])
    Question.objects.update(status="approved")
    assert "Wikipedia「計算機」" in desk.get("/questions/bank/export/", {"format": name}).text


def test_the_model_s_page_gives_the_yield_by_kind(desk, field):
    counts = dict(desk.get(f"{URL}field/{field.pk}/yield/").context["yields"])
    assert counts["Term"] == len(computing.DEFINITIONS) and counts["Reading"]


def test_the_command_asks_a_field(field, capsys):
    call_command("generate", "--field", "--json", "--seed", "1")
    assert {one["origin"] for one in json.loads(capsys.readouterr().out)} == {"corpus"}


def test_a_model_with_no_field_says_so(desk):
    assert "has a field" in desk.post(URL, {"source": "field"}).text
    with pytest.raises(CommandError, match="no field"):
        call_command("generate", "--field")


def test_a_broader_term_is_never_a_wrong_option(desk, monkeypatch):
    halls = {
        "本堂": "仏教寺院において、本尊仏を安置する建物の呼称",
        "仏堂": "仏教寺院において仏像を安置し、礼拝供養するための建物",
    }
    terms = [Definition(term, "", text, term, (term,)) for term, text in halls.items()]
    wider = replace(computing.field(), definitions=[*computing.field().definitions, *terms])
    monkeypatch.setattr(computing, "field", lambda: wider)
    monkeypatch.setattr(thresholds, "MAX_DEFINITION_LIKENESS", 1)
    maker = making.maker_for(computing.install(monkeypatch))
    made = [item for seed in range(5) for item in maker.make(Order(seed=seed, kinds=("term",))).items]
    asked = [{option.lemma for option in item.options} for item in made if item.target in halls]
    assert asked and not any(options >= halls.keys() for options in asked)


def test_a_term_that_its_definition_spells_out_comes_last_and_never_in_a_mix(desk, monkeypatch):
    plain = Definition("奉幣", "", "神社や天皇陵などに幣帛を奉献すること", "奉幣", ("奉幣",))
    wider = replace(computing.field(), definitions=[plain, *computing.field().definitions])
    monkeypatch.setattr(computing, "field", lambda: wider)
    maker = making.maker_for(computing.install(monkeypatch))
    terms = field_source.asked(maker, ["term"])
    assert [one.text for one in terms].index("奉幣") >= len(terms) // 2
    assert not maker.make(Order(words=[terms[-1]], kinds=("term", "synonym"))).items


def test_a_definition_among_another_question_s_options_is_given_away(field):
    maker = making.maker_for(field)
    made = [item for seed in range(5) for item in maker.make(Order(seed=seed, kinds=("term",))).items]
    shows = next(item for item in made if item.form == "word")
    asks = next(one for one in made if one.target == shows.options[shows.answer - 1].lemma)
    assert kinds.clash(shows, asks) and kinds.apart([shows, asks]) == [[0], [1]]


def test_a_word_has_the_sense_of_its_company_s_subject_or_is_not_asked_its_meaning(desk, monkeypatch):
    def field_of(*texts):
        entries = (making.lexicon().anywhere(text)[0] for text in texts)
        words = [Word(one.normal_form or one.spelling, one.spelling, one.id, 1, 9, 9) for one in entries]
        field = Field(words, [], {}, [])
        monkeypatch.setattr(computing, "field", lambda: field)
        return making.maker_for(computing.install(monkeypatch))

    maker = field_of(
        "ソース", "パス", "コマンド", "コンパイラ", "スレッド", "ディレクトリ", "バッファ", "サーバ"
    )
    meanings = {row.word.text: row.meaning for row in field_source.rows(maker, (), "", "")}
    assert meanings["ソース"].startswith("source") and meanings["パス"] == "path"
    unsure = Asked("読み込む", making.lexicon().anywhere("読み込む")[0])
    order = Order(words=[unsure], kinds=("meaning",), **field_source.ORDER)
    assert not maker.make(order).items
    assert maker.make(replace(order, words=[unsure._replace(sense=0)])).items
