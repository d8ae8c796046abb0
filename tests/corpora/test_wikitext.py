import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import limits, wikitext

CASES = [json.loads(line) for line in Path(__file__).with_name("wikitext.jsonl").read_bytes().splitlines()]
MARKUP = [
    *(
        "{{",
        "}}",
        "{{{",
        "}}}",
        "[[",
        "]]",
        "[",
        "]",
        "|",
        "=",
        "==",
        "\n",
        "\n{|",
        "\n|}",
        "\n*",
        "''",
        "----",
    ),
    *(
        "<ref>",
        "</ref>",
        "<ref ",
        "/>",
        "<!--",
        "-->",
        "<nowiki>",
        "</nowiki>",
        "<ſcore>",
        "<table>",
        "<",
        ">",
    ),
    *(
        "File:",
        "Category:",
        "lang|",
        "仮リンク|",
        "convert|",
        "http://a ",
        "&#",
        "&#x110000;",
        "&#xd800;",
        "__",
        " ",
        "雨",
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_awkward_wikitext(case):
    text = wikitext.clean(case["wikitext"]).text
    assert [wanted for wanted in case["has"] if wanted not in text] == []
    assert [unwanted for unwanted in case["lacks"] if unwanted in text] == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{仮リンク|北浦|en|Kitaura|label=港}}の{{lang|en|[[a|sea]]}}", "港のsea"),
        ("{{要出典範囲|date=2020年|1={{読み仮名|峠|とうげ}}を越える}}。", "峠を越える。"),
        ("長さは{{convert|12|km|mi}}、{{formatnum:1200}}人。", "長さは12km、1200人。"),
        ("{{Infobox\n|a={{b|{{c}}}}\n|d=\n{|\n|e\n|}\n}}本文。{{{1|x}}}", "本文。"),
        ("{{Infobox\n|名前=x\n本文は残る。", "本文は残る。"),
        ("[[File:a.png|thumb|[http://a.example 説明]]]前。[[画像:b.png|[[絵]]]]後。", "前。後。"),
        ("[[File:a.png|thumb|閉じ忘れ\n本文。", "本文。"),
        ("[[:Category:川|川の一覧]]と[[:en:River]]と[[w:x|語]]。[[en:River]]", "川の一覧とen:Riverと語。"),
        ("[[Re:ゼロ]]と[[星|星:夜]]。", "Re:ゼロと星:夜。"),
        ("[https://a.example/x 公式の頁]を見る[https://a.example]。", "公式の頁を見る。"),
        ("<nowiki>[[そのまま]] {{x}}</nowiki>と書く。", "[[そのまま]] {{x}}と書く。"),
        ("a < b かつ c > d<br />次の行<REF NAME=x>注</REF>", "a < b かつ c > d\n次の行"),
        ('前<ref name="a/b">注</ref>中<ref group=注 name=x/>後<ref>閉じない', "前中後閉じない"),
        ("<ruby>峠<rp>(</rp><rt>とうげ</rt><rp>)</rp></ruby>（{{IPAc-en|x}}）だ。", "峠だ。"),
        ("前。<table><tr><td>表</td></tr></table>後。", "前。\n後。"),
        ("{|\n|閉じない表\n== 節 ==\n本文。", "節\n本文。"),
        ("<gallery>\nFile:a.png|絵\n</gallery>\n----\n本文。<!-- 閉じない", "本文。"),
        ("本文。\n== 脚注 ==\n== 外部リンク ==\n* 公式の頁", "本文。"),
        ("* 北町\n* 南町\n* 東町\n* 西町\n* 川が町を分ける\n* 港は古い。", "川が町を分ける\n港は古い。"),
        ("<code>ls</code>と<code>&lt;p&gt;</code>。\n A → B | C\n 字下げした文。", "lsと。\n字下げした文。"),
        ("* 北町\n* 南町", "北町\n南町"),
    ],
)
def test_cleaning(source, text):
    assert wikitext.clean(source).text == text


def test_categories_are_named_as_mediawiki_names_them():
    cleaned = wikitext.clean(
        "[[ category : 日本_の川 |にほん]][[カテゴリ:iPod]][[Kategorie:R&amp;B]][[Category:日本 の川]]"
        "[[:Category:リンク]]<!-- [[Category:注釈]] --><nowiki>[[Category:例]]</nowiki>",
        aliases=(("Kategorie", 14),),
    )
    assert cleaned.categories == ["日本 の川", "IPod", "R&B"]


def test_nesting_past_the_limit_is_refused():
    assert wikitext.clean("{{a|" * limits.NESTING + "}}" * limits.NESTING + "本文").text == "本文"
    for opening in ("{{a|", "[[File:a|"):
        with pytest.raises(wikitext.TooDeep):
            wikitext.clean(opening * (limits.NESTING + 1))


@pytest.mark.parametrize(
    "mark", [*MARKUP, "<ref name=a ", "[http://a", "（ ", "<b ", "* はa", "{{a", "<code>=", "[[a|b"]
)
def test_a_long_run_of_one_mark_ends(mark):
    """Work that grew with the square of the length would take hours here."""
    try:
        assert len(wikitext.clean(mark * 100_000).text) <= len(mark) * 100_000
    except wikitext.TooDeep:
        assert "{{" in mark or "[[" in mark or mark == "["


@settings(max_examples=500)
@given(st.lists(st.sampled_from(MARKUP) | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_is_cleaned_and_the_prose_before_it_stays(noise):
    cleaned = wikitext.clean("川は東へ流れる。\n" + noise)
    assert cleaned.text.encode().startswith("川は東へ流れる。".encode())
    assert all(name and "\n" not in name for name in cleaned.categories)
