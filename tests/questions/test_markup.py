from dataclasses import replace

from quizgen.items.item import Option, Stem
from quizgen.questions.markup import stem_html, text_html
from tests.questions.factory import ITEMS


def test_markup_in_text_or_reading_stays_text():
    assert text_html("<b>好《<i>》き") == "&lt;b&gt;<ruby>好<rt>&lt;i&gt;</rt></ruby>き"
    assert text_html("好《す》き", furigana=False) == "好き"


def test_the_underline_covers_the_target_or_a_whole_paraphrase():
    assert stem_html(ITEMS[0], furigana=False) == "旅行の<u>準備</u>は終わりましたか。"
    assert stem_html(replace(ITEMS[0], form="paraphrase"), False) == "<u>旅行の準備は終わりましたか。</u>"


def test_a_reading_that_is_the_key_waits_for_the_answer():
    options = tuple(map(Option, ["きのう", "あした", "けさ", "こんや"]))
    item = replace(ITEMS[0], stem=Stem("", "明日《あした》", ""), options=options, answer=1)
    assert stem_html(item) == "<u>明日</u>"
    assert "あした" in stem_html(item, answered=True)
