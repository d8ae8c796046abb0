from dataclasses import replace

import pytest

from quizgen.items.item import Item, Option, Stem
from quizgen.items.kinds import concealed
from tests.questions.factory import ITEMS


def item(sentence, *options):
    return Item("語", "sentence", Stem(*sentence.split("|")), tuple(map(Option, options)), answer=0)


def test_harmless_furigana_stays():
    assert [concealed(one) for one in ITEMS] == ITEMS


@pytest.mark.parametrize(
    ("target", "key"),
    [
        ("煙草《たばこ》", "タバコ"),
        ("だいたい", "大体《だいたい》"),
        ("全《すべ》て", "すべての"),
        ("訳《わけ》", "理由《わけ》"),
    ],
)
def test_readings_that_match_the_target_to_the_key_go_from_every_option(target, key):
    found = concealed(
        item(f"私《わたし》は|{target}|。", key, "計画《けいかく》", "相談《そうだん》", "すぐ")
    )
    assert "《" not in found.stem.marked_target + "".join(option.marked for option in found.options)
    assert found.stem.marked_before == "私《わたし》は"


def test_a_reading_elsewhere_in_the_sentence_does_not_spell_out_an_option():
    found = concealed(
        item("大抵《たいてい》の人《ひと》は|普段《ふだん》|。", "たいてい", "やっと", "すぐ", "まだ")
    )
    assert found.stem == Stem("大抵の人《ひと》は", "普段《ふだん》", "。")


@pytest.mark.parametrize(
    "options",
    [
        ("用意《ようい》", "計画", "相談", "予約"),
        ("用意", "計画《けいかく》", "相談《そうだん》", "予約《よやく》"),
    ],
)
def test_the_key_is_never_the_only_option_with_or_without_furigana(options):
    given = item("|準備《じゅんび》|", *options)
    assert concealed(given) == replace(given, options=tuple(map(Option, ["用意", "計画", "相談", "予約"])))
