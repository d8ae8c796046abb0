from dataclasses import replace

from quizgen.questions.markup import stem_html, text_html
from tests.questions.factory import ITEMS


def test_markup_in_text_or_reading_stays_text():
    assert text_html("<b>好《<i>》き") == "&lt;b&gt;<ruby>好<rp>（</rp><rt>&lt;i&gt;</rt><rp>）</rp></ruby>き"
    assert text_html("好《す》き", furigana=False) == "好き"


def test_the_underline_covers_the_target_or_a_whole_paraphrase():
    assert stem_html(ITEMS[0], furigana=False) == "旅行の<u>準備</u>は終わりましたか。"
    assert stem_html(replace(ITEMS[0], form="paraphrase"), False) == "<u>旅行の準備は終わりましたか。</u>"
