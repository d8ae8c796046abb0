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
from embeddings.field.definitions import Opening
from embeddings.field.sentences import Collector
from embeddings.field.vocabulary import Vocabulary
from embeddings.models import VectorModel
from lexicon.dictionary import store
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
        record.Definition("薬缶", "やかん", "湯を沸かすために火にかける金属の容器", "薬缶", ("薬缶",))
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
        ("根 (数学)", "根は、方程式を成り立たせる未知数の値である。", None),
        ("青森県", "青森県は、本州の最も北に位置する寒い地方である。", None),
    ],
)
def test_an_opening_defines_its_title_or_is_left_out(vocabulary, title, text, expected):
    opening = Opening.of(title, text)
    definition = opening and opening.definition(vocabulary)
    assert (definition.text if definition else None) == expected
