import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import furigana, ruby


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("予約を取り消す", "予約《よやく》を取《と》り消《け》す"),
        ("好きです", "好《す》きです"),
        ("私は何を言う", "私《わたし》は何《なに》を言《い》う"),
        ("何ですか", "何《なん》ですか"),
        ("海が深い。", "海《うみ》が深《ふか》い。"),
        ("興味深い話", "興味《きょうみ》深《ぶか》い話《はなし》"),
        ("品質高い店", "品質《ひんしつ》高《たか》い店《みせ》"),
        ("三本買う", "三本｜買《か》う"),
    ],
)
def test_readings_cover_kanji_only_and_are_left_out_where_unsure(text, marked):
    assert furigana.annotate(text) == marked


@given(st.text("山川の日本語を読むカタカナab1 、。…\n", max_size=60))
def test_furigana_never_changes_the_text(text):
    assert ruby.plain(furigana.annotate(text)) == text


def test_joining_keeps_a_reading_off_the_kanji_before_it():
    assert ruby.segments(ruby.join("三本", "買《か》う")) == [("三本", ""), ("買", "か"), ("う", "")]
