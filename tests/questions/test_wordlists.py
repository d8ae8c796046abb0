from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobs.errors import UserError
from quizgen.questions import wordlists
from tests.jobs.test_tables import workbook

FOLDER = Path(__file__).with_name("word-lists")
WORDS = ["準備", "限度", "たちまち", "頑丈", "すべて"]


def read(text):
    return wordlists.read(text.encode(), "list.txt")


@pytest.mark.parametrize("name", ["clean.txt", "excel-sjis.csv", "notepad-utf16.txt"])
def test_a_list_reads_the_same_however_it_was_saved(name):
    assert wordlists.read((FOLDER / name).read_bytes(), name) == WORDS


def test_a_typed_list_keeps_its_readings_and_forms_for_the_maker():
    typed = wordlists.read((FOLDER / "typed.txt").read_bytes(), "typed.txt")
    assert typed == ["準備（じゅんび）", "限度", "たちまち", "頑丈な", "全て", "すべて"]


@pytest.mark.parametrize(
    "text",
    [
        "準備、限度，たちまち　頑丈／すべて。",
        "準備,限度,たちまち\n頑丈,すべて,準備",
        "第3課の単語\n\n① 準備\n②限度\n(3) たちまち\n４）頑丈（な）\n- 「すべて」",
        "# Monday\n【名詞】\n準備(する)\n限度 [limit]\n副詞：たちまち\n頑丈 (sturdy, solid)\n～すべて",
        "Lesson 3 Vocabulary\n準備 - preparation\n限度：これ以上はないところ\n"
        "たちまち=at once\n頑丈\tsturdy\nすべて all",
        "1,準備,名詞,旅行の準備をする。\n2,限度,名詞,\n3,たちまち,副詞,\n4,頑丈,な形容詞,\n5,すべて,,",
        "新しい言葉,意味\n**準備**,用意\n限度,限界\nたちまち,すぐ\n頑丈,丈夫\nall: すべて,全部",
        "単語\n準備\n限度\nたちまち\n頑丈\nすべて",
        "3年2組\n意味;No.;言葉\n用意;1;準備\n限界;2;限度\nすぐ;3;たちまち\n丈夫;4;頑丈\n全部;5;すべて",
        "No,Word,No,Word\n1,準備,4,頑丈\n2,限度,5,すべて\n3,たちまち,,",
    ],
)
def test_titles_numbers_and_glosses_are_not_words(text):
    assert read(text) == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "人気（ひとけ）\n食(た)べ物(もの)\nお金 (おかね)",
            ["人気（ひとけ）", "食べ物（たべもの）", "お金（おかね）"],
        ),
        ("じゅんび【準備】\nげんど\t限度\tlimit", ["準備（じゅんび）", "限度（げんど）"]),
        ("一週間\n【準備】\n（お）祝い", ["一週間", "準備", "お祝い"]),
        ("準備 じゅんび\n限度 たちまち", ["準備（じゅんび）", "限度", "たちまち"]),
        ("漢字,読み\n準備,ジュンビ\n,たちまち\nすべて,すべて", ["準備（じゅんび）", "たちまち", "すべて"]),
        (
            "言葉\n単語\nﾁｬﾝｽ\njunbi\n気に入る、お年寄り",
            ["言葉", "単語", "チャンス", "junbi", "気に入る", "お年寄り"],
        ),
    ],
)
def test_readings_stay_with_their_words_and_no_word_is_lost(text, words):
    assert read(text) == words


def test_every_sheet_with_a_word_column_is_read():
    data = workbook([["使い方"]], [["単語", "意味"], ["準備", "用意"]], [["単語", "意味"], ["限度", "限界"]])
    assert wordlists.read(data, "list.xlsx") == ["準備", "限度"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Japanese words"),
        ("a\nb", "no Japanese words"),
        ("\n".join(f"語{n}" for n in range(10_001)), "10000"),
    ],
    ids=["empty", "english", "long"],
)
def test_a_list_that_is_no_list_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


@given(st.binary() | st.text('準備じゅんび単語()（）【】:,、\t\n "1.①#').map(str.encode))
def test_any_bytes_give_words_or_a_clear_error(data):
    try:
        assert all(word and word == word.strip() for word in wordlists.read(data, "list.txt"))
    except UserError as error:
        assert "list.txt" in str(error)
