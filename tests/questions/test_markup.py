from dataclasses import replace

import pytest

from quizgen.questions.markup import on_page, stem_html, text_html
from tests.questions.factory import ITEMS


def test_markup_in_text_or_reading_stays_text():
    assert text_html("<b>好《<i>》き") == "&lt;b&gt;<ruby>好<rp>（</rp><rt>&lt;i&gt;</rt><rp>）</rp></ruby>き"
    assert text_html("好《す》き", furigana=False) == "好き"


def test_the_underline_covers_the_target_or_a_whole_paraphrase():
    assert stem_html(ITEMS[0], furigana=False) == "旅行の<u>準備</u>は終わりましたか。"
    assert stem_html(replace(ITEMS[0], form="paraphrase"), False) == "<u>旅行の準備は終わりましたか。</u>"


@pytest.mark.parametrize(
    ("marked", "spaced"),
    [
        ("学校《がっこう》は　えきの　南《みなみ》に　あります。", True),
        ("八時《はちじ》五十五分《ごじゅうごふん》に　はじまります。", True),
        ("（　　　）を　かいました。", True),
        ("つりばりに（　　　）をつけた。", False),
        ("本当ですか？　明日は雨ですよ。", False),
        ("　学校は駅の南にあります。", False),
        ("一　旅客の姿のほとんど全く絶えてしまった停車場へ兄を送っていった。", False),
    ],
)
def test_only_text_in_spaced_phrases_is_marked_to_break_at_its_spaces(marked, spaced):
    html = text_html(marked)
    assert on_page(html).startswith('<span class="spaced">') if spaced else on_page(html) == html
