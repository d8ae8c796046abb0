from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from common.errors import UserError
from lexicon import ruby
from quizgen.items import kinds
from quizgen.maker.order import Order
from quizgen.questions import making
from quizgen.questions.markup import bracketed
from quizgen.questions.review import swaps
from quizgen.questions.writing import Typed, compose
from tests.questions.factory import ITEMS

TYPED = Typed("諦める", "彼は留学を諦めた。", ["断念した", "決めた", "勧めた", "夢見た"], 0)


@pytest.fixture
def write(model):
    def write(typed=TYPED, old=None, **changes):
        return compose(replace(typed, **changes), making.lexicon(), making.maker_for(model), old)

    return write


def as_typed(item):
    return Typed(
        item.target if item.sentence else item.stem.marked_target,
        bracketed(item) if item.sentence else "",
        [option.marked for option in item.options],
        item.answer,
        item.level,
        item.meaning,
        tuple(option.meaning for option in item.options),
    )


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"word": "", "sentence": "彼は留学を【諦めた】。"},
        {"sentence": "彼は留学を<u>諦(あきら)めた</u>。"},
    ],
)
def test_the_underline_furigana_and_explanation_are_filled_in(write, changes):
    item = write(**changes)
    assert bracketed(item) == "彼《かれ》は留学《りゅうがく》を【諦《あきら》めた】。"
    assert (item.target, item.reading, item.pos, item.form) == ("諦める", "あきらめる", "verb", "sentence")
    assert (item.key.lemma, item.key.reading) == ("断念", "だんねん")
    assert all(option.meaning for option in item.options)


def test_saving_without_a_change_changes_nothing(write, model):
    for item in ITEMS + making.maker_for(model).make(Order(count=60)).items:
        assert write(as_typed(item), item) == item


def test_furigana_can_be_corrected_or_removed(write):
    old = ITEMS[0]
    options = ["用意《よーい》", *as_typed(old).options[1:]]
    item = write(
        as_typed(old), old, sentence="旅行の【準備《ジュンビ》】は終《お》わりましたか。", options=options
    )
    assert (item.stem.marked_before, item.reading, item.key.reading) == ("旅行の", "ジュンビ", "よーい")
    assert (item.key.evidence, item.confidence) == (old.key.evidence, old.confidence)


def test_an_option_typed_over_gets_its_own_explanation_and_inflection(write):
    old = write()
    item = write(as_typed(old), old, options=["断念した", "考える", "勧めた", "夢見た"])
    assert (item.options[1].text, item.options[1].lemma) == ("考えた", "考える")
    assert "think" in item.options[1].meaning


def test_moving_the_underline_changes_the_target(write):
    item = write(as_typed(ITEMS[0]), ITEMS[0], sentence="【旅行】の準備は終わりましたか。")
    assert (item.target, item.confidence) == ("旅行", None)
    assert "travel" in item.meaning


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"word": "留"}, "Put the word to underline"),
        ({"sentence": "諦めたら、また諦める。"}, "Put the word to underline"),
        ({"word": "", "sentence": "【彼】は【諦めた】。"}, "only one word"),
        ({"word": "", "sentence": ""}, "Give a word"),
        ({"options": ["決めた", "決《き》めた", "a", "b"]}, "are the same"),
        ({"level": "N6"}, "N1 to N5"),
        ({"sentence": "あ" * 1001}, "too long"),
    ],
)
def test_what_cannot_be_a_question_is_refused(write, changes, cause):
    with pytest.raises(UserError, match=cause):
        write(**changes)


texts = st.text("準備する諦めた【】《》｜()[] 。a<", max_size=12)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(word=texts, sentence=texts, option=texts, old=st.sampled_from([None, ITEMS[0]]))
def test_any_text_gives_a_question_or_a_clear_error(write, model, word, sentence, option, old):
    try:
        item = write(old=old, word=word, sentence=sentence, options=[option, *TYPED.options[1:]])
    except UserError:
        return
    assert item.target.strip() and ruby.plain(item.stem.marked_target).strip()
    assert len(swaps.offer(item, making.maker_for(model), []).rows) == 4


def test_exchanged_options_take_their_meanings_and_furigana_along(write):
    old = ITEMS[0]
    first, second, *rest = as_typed(old).options
    item = write(as_typed(old), old, options=[ruby.plain(second), ruby.plain(first), *rest], answer=1)
    assert item.options == (old.options[1], old.options[0], *old.options[2:])


def test_meanings_that_were_exchanged_too_stay_as_typed(write):
    old = ITEMS[0]
    exchanged = replace(old, options=(old.options[1], old.options[0], *old.options[2:]), answer=1)
    assert write(as_typed(exchanged), old) == exchanged


@pytest.mark.parametrize(
    ("sentence", "source"),
    [("旅行の【準備】はもう終わりましたか。", "Tatoeba"), ("母と夕飯の【準備】をした。", "")],
)
def test_a_borrowed_sentence_keeps_its_credit_until_it_is_replaced(write, sentence, source):
    old = replace(ITEMS[0], stem=replace(ITEMS[0].stem, source="Tatoeba", translation="Ready?"))
    stem = write(as_typed(old), old, sentence=sentence).stem
    assert (stem.source, stem.translation) == (source, "")


def test_paraphrases_follow_their_sentence(write):
    options = [f"ここは{word}です。" for word in ("キッチン", "トイレ", "ロビー")] + ["へやが　ありません。"]
    old = write(word="", sentence="ここは【台所】です。", options=options)
    item = write(as_typed(old), old, sentence="あそこが【台所】でした。")
    assert [option.text for option in item.options[::3]] == [
        "あそこがキッチンでした。",
        "へやが　ありません。",
    ]


def test_another_sentence_keeps_the_teacher_s_meanings_and_level(write, model):
    maker = making.maker_for(model)
    made = write(word="価格", sentence="この店の価格は高い。", options=["値段", "品質", "評判", "人気"])
    own = write(as_typed(made), made, level="N5", meaning="nghĩa", option_meanings=tuple("abcd"))
    other = maker.revise(own).alternatives().sentences[0]
    assert (other.level, other.meaning, [o.meaning for o in other.options]) == ("N5", "nghĩa", list("abcd"))
    assert other.stem != own.stem


def test_the_word_cannot_change_its_form_without_its_options(write):
    old = write()
    with pytest.raises(UserError, match="another ending"):
        write(as_typed(old), old, sentence="彼は留学を【諦めます】。")
    assert write(as_typed(old), old, sentence="彼は留学を【あきらめた】。").options == old.options


def test_a_question_with_the_teacher_s_own_sentence_is_the_teacher_s(write):
    old = replace(ITEMS[0], origin="wordbook", sense=1)
    assert write(as_typed(old), old, sentence="母と夕飯の【準備】をした。").origin == "teacher"


def test_a_typed_verb_with_する_is_inflected(write):
    old = write()
    assert (
        write(as_typed(old), old, options=["断念した", "希望する", "勧めた", "夢見た"]).options[1].text
        == "希望した"
    )


def test_a_word_typed_among_whole_sentences_becomes_one(write):
    options = [f"ここは{word}です。" for word in ("キッチン", "トイレ", "ロビー", "ホール")]
    old = write(word="", sentence="ここは【台所】です。", options=options)
    assert (
        write(as_typed(old), old, options=[*options[:3], "ベランダ"]).options[3].text
        == "ここはベランダです。"
    )


@pytest.mark.parametrize(
    ("word", "sentence", "options", "kind", "target"),
    [
        ("", "明日は【面会】があります。", "めんかい めんがい めんえ めいかい", "reading", "面会"),
        ("", "鉛筆が【三本】ある。", "さんぼん さんほん さんぽん みほん", "reading", "三本"),
        ("", "毎朝（　　）を飲みます。", "薬 本 紙 雨", "cloze", "薬"),
        ("", "【でんしゃ】で行きます。", "電車 雷車 電東 雷東", "spelling", "電車"),
        ("", "駅までの道を（　　）で調べた。", "地図 地球 地下 地面", "cloze", "地図"),
        ("", "駅までの道を( )で調べた。", "地図 地球 地下 地面", "cloze", "地図"),
        ("", "服には（　　）関心だ。", "無 不 非 未", "formation", "無関心"),
        (
            "届く",
            "",
            "荷物が今朝届いた。 電車が駅に届いた。 今年も春が届いた。 客が店に届いたよ。",
            "usage",
            "届く",
        ),
        ("給料", "", "salary rent tax price", "meaning", "給料"),
        ("salary", "", "給料 家賃 税金 値段", "meaning", "給料"),
        ("", "休んだ【訳】を話した。", "理由 日数 感想 授業", "synonym", "訳"),
    ],
)
def test_a_typed_question_s_kind_is_told_from_its_looks(word, sentence, options, kind, target):
    item = compose(Typed(word, sentence, options.split(), 0), making.lexicon(), None)
    assert (item.kind, item.target) == (kind, target)
    assert kind not in ("reading", "spelling") or all("《" not in option.marked for option in item.options)


def test_an_instruction_can_be_changed():
    typed = Typed("", "道を（　　）で調べた。", ["地図", "地球", "地下", "地面"], 0, instruction="えらぼう。")
    assert kinds.layout(compose(typed, making.lexicon(), None)).instruction == "えらぼう。"


def test_a_sentence_with_no_mark_is_refused_and_not_taken_for_a_definition():
    with pytest.raises(UserError, match="between 【 and 】"):
        compose(
            Typed("", "休んだ訳を先生に話した。", ["理由", "日数", "感想", "授業"], 0), making.lexicon(), None
        )


def test_another_kind_gets_its_own_instruction_and_keeps_the_credit():
    typed = Typed("", "休んだ【訳】を話した。", ["理由", "日数", "感想", "授業"], 0, source="Tatoeba")
    old = compose(typed, making.lexicon(), None)
    again = replace(typed, kind="cloze", source="", instruction=kinds.layout(old).instruction)
    new = compose(again, making.lexicon(), None, old)
    assert (new.kind, new.instruction, new.stem.source) == ("cloze", "", "Tatoeba")
