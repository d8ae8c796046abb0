import json

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from common.progress import Progress
from corpora import service as corpora
from corpora.models import Corpus
from corpora.rules import Rules
from embeddings import service
from embeddings.field import record
from embeddings.field.definitions import Opening, without_brackets
from embeddings.field.sentences import Collector
from embeddings.field.vocabulary import Vocabulary
from embeddings.field.words import marking
from embeddings.models import VectorModel
from lexicon.dictionary import store
from lexicon.sudachi import analyse
from tests.corpora import wiki

KETTLE = "薬缶（やかん）とは、湯を沸かすために火にかける金属の容器である。湯沸かしとも呼ばれる。"


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(store.load(settings.CACHE_DIR))


@pytest.fixture
def kitchen(db, tmp_path):
    redirect = '<page><title>ケトル</title><ns>0</ns><id>901</id><redirect title="薬缶" /></page>\n'
    pages = [
        *wiki.pages(),
        wiki.Page(900, "薬缶", KETTLE + "\n薬缶は口が細いほど、湯の量を楽に調節することができる。", ["機械"]),
        wiki.Page(902, "修理", "概要。" * 9 + "東京。" * 9 + "歯車。" * 500, ["機械"]),
    ]
    dump = tmp_path / "dump.xml"
    dump.write_bytes(wiki.xml(pages).replace(b"</mediawiki>", redirect.encode() + b"</mediawiki>"))
    corpora.import_corpus(Progress(), "wiki", [str(dump)])
    return corpora.create_selection("machines", Corpus.objects.get(), Rules(include=["技術"]))


def test_a_trained_model_keeps_its_field_when_the_corpus_is_gone(kitchen):
    service.train(Progress(), "machines", [kitchen.name], "paper", changes={"min_count": 1})
    service.refine(Progress(), "refined", "machines", ["centre"])
    corpora.delete(kitchen.corpus)
    field = VectorModel.objects.named("machines").field()
    words = [word.normal_form for word in field.words]
    assert {"部品", "技師", "点検"} <= set(words[:25])
    assert not {"概要", "記事", "東京", "歯車", "雑誌"} & set(words)
    assert field.definitions == [
        record.Definition("薬缶", "やかん", "湯を沸かすために火にかける金属の容器", "薬缶", ("薬缶",), True)
    ]
    assert field.other_names("ケトル") == {"薬缶", "湯沸かし"}
    (sentence,) = field.sentences("調節")
    assert (sentence.text[sentence.start : sentence.end], sentence.article) == ("調節", "薬缶")
    assert VectorModel.objects.named("refined").field().words == field.words


def test_an_older_model_is_given_a_field_from_its_selection(kitchen, capsys):
    service.train(Progress(), "old", [kitchen.name], "paper")
    model = VectorModel.objects.named("old")
    (model.folder / record.FILE).unlink()
    assert model.field() is None
    call_command("vectors", "field", "old", "--json")
    assert json.loads(capsys.readouterr().out)["field_words"] == len(model.field().words) > 0
    assert all(word.normal_form in model.vectors() for word in model.field().words)


def test_an_imported_model_needs_a_selection_named(model):
    with pytest.raises(CommandError, match="Name the selection"):
        call_command("vectors", "field", model.name)


@pytest.mark.parametrize(
    "sentence",
    [
        "この部品は高い温度でも形が変わりにくい。",
        "しかし、部品は高い温度では形が変わりやすい。",
        "大阪の工場では部品が毎日のように作られている。",
        "部品は高い温度に置くとABS樹脂のように曲がる。",
        "古い部品が原因で多くの人が殺されることがある。",
        "高い温度でも形が変わりにくい丈夫な部品である。",
        "部品は高い温度でも形が変わりにくい丈夫なもの。",
        "精密部品工場は高い温度にならないように作られる。",
    ],
)
def test_a_sentence_that_cannot_stand_alone_is_left_out(vocabulary, sentence):
    collector = Collector(vocabulary, {})
    collector.read("部品", sentence + "機械の部品（ぶひん）は、高い温度では形が変わりやすい。")
    assert [found.text for found in collector.best()["部品"]] == [
        "機械の部品は、高い温度では形が変わりやすい。"
    ]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "滑車",
            "滑車（かっしゃ）は、綱を掛けて重い物を持ち上げる道具であり、古くから使われる。",
            "綱を掛けて重い物を持ち上げる道具",
        ),
        (
            "滑車",
            "滑車は、道具の一種。綱を掛けて重い物を楽に持ち上げる円盤。",
            "道具の一種で、綱を掛けて重い物を楽に持ち上げる円盤",
        ),
        ("滑車", "滑車は、以下の意味で使われる言葉である。", None),
        ("滑車", "滑車は、日本の古い道具の一つである。", None),
        ("滑車", "滑車は、重い物を持ち上げる定滑車と動滑車の総称である。", None),
        ("滑車", "滑車は、古い寺院で重い石材を運ぶ職人が使う道具の一つである。", None),
        ("滑車", "滑車は、綱を掛けて重い物を持ち上げる場所地である。", None),
        ("X線", "X線は、物質を透過する波長の短い電磁波である。", "物質を透過する波長の短い電磁波"),
        ("遺伝子", "遺伝子は、生物の形質を決めるDNAの領域である。", "生物の形質を決めるDNAの領域"),
        ("遺伝子", "遺伝子は、生物の形質を決めるsequenceの領域である。", None),
        ("根 (数学)", "根は、方程式を成り立たせる未知数の値である。", None),
        ("青森県", "青森県は、本州の最も北に位置する寒い地方である。", None),
    ],
)
def test_an_opening_defines_its_title_or_is_left_out(vocabulary, title, text, expected):
    opening = Opening.of(title, text)
    definition = opening and opening.definition(vocabulary)
    assert (definition.text if definition else None) == expected


def test_only_wikipedia_s_sentences_are_credited_to_it(db, tmp_path):
    (tmp_path / "dump.xml").write_bytes(wiki.xml([*wiki.pages(), wiki.Page(900, "薬缶", KETTLE, ["機械"])]))
    (tmp_path / "滑車.txt").write_text("太い綱を掛けた滑車は、重い荷物の高さを楽に調節することができる。")
    corpora.import_corpus(Progress(), "both", [str(tmp_path / "滑車.txt"), str(tmp_path / "dump.xml")])
    corpora.create_selection("both", Corpus.objects.get(), Rules())
    service.train(Progress(), "both", ["both"], "paper", changes={"min_count": 1})
    field = VectorModel.objects.named("both").field()
    assert [one.credit for one in field.definitions] == ["Wikipedia「薬缶」(CC BY-SA 4.0)"]
    (sentence,) = field.sentences("調節")
    assert "滑車" in sentence.credit and "Wikipedia" not in sentence.credit


def test_a_field_is_replaced_but_never_by_an_empty_one(kitchen):
    service.train(Progress(), "m", [kitchen.name], "paper")
    model = VectorModel.objects.named("m")
    first = model.field()
    corpora.create_selection("few", kitchen.corpus, Rules(["文化"], sample=100 / wiki.ARTICLES_A_THEME / 2))
    for name, message in (("none", "no selection"), ("few", "No word marks")):
        with pytest.raises(CommandError, match=message):
            call_command("vectors", "field", "m", "--selection", name)
    assert model.field() is first
    corpora.create_selection("all", kitchen.corpus, Rules())
    call_command("vectors", "field", "m", "--selection", "all")
    assert model.field().words != first.words


@pytest.mark.parametrize(
    "text", ["慢性的な痛み", "器具を殺菌する", "必死に走る", "組織の壊死", "商品の差別化"]
)
def test_a_grim_word_s_letters_in_another_word_are_harmless(vocabulary, text):
    assert not vocabulary.has_grim(analyse(text))


@pytest.mark.parametrize(
    "text", ["軍船が出る", "反乱が起きる", "征討に向かう", "性的な話", "人が死ぬ", "差別する"]
)
def test_a_grim_word_is_found(vocabulary, text):
    assert vocabulary.has_grim(analyse(text))


@pytest.mark.parametrize(("title", "is_kept"), [("福知山市", False), ("夏目漱石", False), ("牧畜", True)])
def test_an_article_on_a_person_or_a_place_gives_no_sentence(vocabulary, title, is_kept):
    collector = Collector(vocabulary, {})
    collector.read(title, "国土の多くは草原となっており馬や牛や羊が飼育されている。", True)
    assert ("草原" in collector.best()) == is_kept


@pytest.mark.parametrize(
    ("second", "names"), [("別名は修験。", {"修験"}), ("実践する者を修験者または山伏という。", set())]
)
def test_the_second_sentence_names_the_term_only_if_it_is_about_it(second, names):
    assert Opening.of("修験道", "修験道は、山で修行する宗教である。" + second).other_names() == names


def test_brackets_go_however_deep_they_nest():
    assert without_brackets("あ) い (う（え）お) か(" + "(" * 50_000 + ")" * 50_000) == "あ) いか("


def test_a_verb_in_a_compound_gets_no_sentence(vocabulary):
    collector = Collector(vocabulary, {})
    collector.read("関数", "関数は、処理を終えると呼び出し元に結果の値を返す。")
    assert "処理" in collector.best() and "呼び出す" not in collector.best()


def test_a_share_is_not_contrasted_with_the_rest_of_its_own_topic(kitchen):
    half = corpora.create_selection("half", kitchen.corpus, Rules(["技術"], sample=50))
    ((_, rest),) = corpora.rests([half])
    assert len(rest) == kitchen.corpus.articles - kitchen.articles


def test_with_no_rest_an_encyclopedia_s_usual_words_mark_nothing(db, tmp_path, vocabulary):
    text = "滑車が存在する。" + "これはそれである。" * 150
    rows = (json.dumps({"title": str(number), "text": f"{number}。{text}"}) for number in range(5))
    (tmp_path / "a.jsonl").write_text("\n".join(rows))
    corpora.import_corpus(Progress(), "a", [str(tmp_path / "a.jsonl")])
    part = corpora.create_selection("a", Corpus.objects.get(), Rules()).part()
    assert [word.normal_form for word in marking([part], [], {"の": 1}, vocabulary)] == ["滑車"]
