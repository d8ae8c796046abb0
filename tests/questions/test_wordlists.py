import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.errors import UserError
from quizgen.questions import making
from quizgen.questions.wordlists import choices, lines
from tests.common.test_tables import document, workbook

FOLDER = Path(__file__).with_name("word-lists")
MISREAD = Path(__file__).with_name("misread")
WORDS = ["準備", "限度", "たちまち", "頑丈", "すべて"]


def words_of(data, name="list.txt"):
    return [str(line.word) for line in lines.read(data, name, making.lexicon()) if not line.skipped]


def read(text):
    return words_of(text.encode())


def settled(data, picks=None):
    found = choices.of(lines.read(data, "list", making.lexicon()), making.lexicon())
    asked, left_out = choices.settle(found, picks or {})
    return [word for word in asked if not word.doubt], left_out + [word.doubt for word in asked if word.doubt]


@pytest.mark.parametrize("name", ["clean.txt", "excel-sjis.csv", "notepad-utf16.txt"])
def test_a_list_reads_the_same_however_it_was_saved(name):
    assert words_of((FOLDER / name).read_bytes(), name) == WORDS


def test_a_typed_list_keeps_its_readings_and_forms_for_the_maker():
    typed = words_of((FOLDER / "typed.txt").read_bytes(), "typed.txt")
    assert typed == ["準備（じゅんび）", "限度", "たちまち", "頑丈な", "全て", "すべて"]


@pytest.mark.parametrize(
    "text",
    [
        "準備、限度，たちまち　頑丈／すべて。",
        "準備,限度,たちまち\n頑丈,すべて",
        "第3課の単語\n\n① 準備\n②限度\n(3) たちまち\n４）頑丈（な）\n- 「すべて」",
        "# Monday\n【名詞】\n準備(する)\n限度 [limit]\n副詞：たちまち\n頑丈 (sturdy, solid)\n～すべて",
        "Lesson 3 Vocabulary\n準備 - preparation\n限度：これ以上はないところ\n"
        "たちまち=at once\n頑丈\tsturdy\nすべて all",
        "1,準備,名詞,旅行の準備をする。\n2,限度,名詞,\n3,たちまち,副詞,\n4,頑丈,な形容詞,\n5,すべて,,",
        "新しい言葉,意味\n**準備**,用意\n限度,限界\nたちまち,すぐ\n頑丈,丈夫\nall: すべて,全部",
        "名詞\n準備\n限度\n\n副詞\nたちまち\nな形容詞\n頑丈\nすべて",
        "N2 Aクラス 4月10日\n<b>準備</b>\n限度&nbsp;\nたちまち\n頑丈\nすべて",
        "準備,准备工作\n限度,极限\nたちまち,转眼间\n頑丈,结实\nすべて,所有一切",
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
            ["言葉", "単語", "チャンス", "気に入る", "お年寄り"],
        ),
    ],
)
def test_readings_stay_with_their_words_and_no_word_is_lost(text, words):
    assert read(text) == words


def test_every_sheet_with_a_word_column_is_read():
    data = workbook([["使い方"]], [["単語", "意味"], ["準備", "用意"]], [["単語", "意味"], ["限度", "限界"]])
    assert words_of(data, "list.xlsx") == ["準備", "限度"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Japanese words"),
        ("a\nb", "no Japanese words"),
        ("\n".join("語" for _ in range(10_001)), "10000"),
    ],
    ids=["empty", "english", "long"],
)
def test_a_list_that_is_no_list_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


@given(st.binary() | st.text('準備じゅんび単語()（）【】:,、\t\n "1.①#').map(str.encode))
def test_any_bytes_give_words_or_a_clear_error(data):
    try:
        assert all(word and word == word.strip() for word in words_of(data, "list.txt"))
    except UserError as error:
        assert "list.txt" in str(error)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("second-sheet-no-header.xlsx", "準備 頑丈 景色"),
        ("second-block.csv", "準備 諦める 頑丈 景色"),
        ("grid-with-kotoba.txt", "準備 理由 頑丈 景色 言葉 意味 直す 激しい 諦める 用意"),
        ("quizlet-first-gloss.txt", "目標 準備 頑丈"),
        ("example-no-kotoba.txt", "準備 感謝"),
        ("anki-furigana.txt", "取り消す 引き受ける"),
        ("masu-kana.txt", "飲む 渡す 貸す 知らせる"),
        ("as-printed.txt", "予約 修理 間に合う お腹が空く 正月 年寄り 私 名詞 交通 認知症 誤嚥"),
    ],
)
def test_an_ordinary_list_gives_its_own_words(name, words):
    asked, _ = settled((MISREAD / f"words-{name}").read_bytes())
    assert len(asked) == len(words.split())
    assert all(word in found.entry.forms for word, found in zip(words.split(), asked, strict=True))


def test_a_reading_says_which_word_is_meant():
    asked, _ = settled((MISREAD / "words-reading-ignored.txt").read_bytes())
    assert [word.entry.reading for word in asked] == ["ひとけ", "へんげ", "やめる", "ふる"]


def test_a_reading_that_no_word_has_gives_no_other_word():
    asked, [(word, reason, offered)] = settled("準備（ようい）".encode())
    assert (asked, word, reason, offered) == ([], "準備（ようい）", "reading", "準備（じゅんび）")


def test_a_context_says_which_sense_is_meant():
    [word], _ = settled((MISREAD / "words-one-line-utf8.txt").read_bytes())
    assert word.entry.spelling == "かける" and "glasses" in word.entry.senses[word.sense].glosses[0]


def test_an_ambiguous_line_waits_for_the_teacher_s_choice():
    _, [(_, reason, offered)] = settled("おきます".encode())
    assert reason == "ambiguous" and "起きる" in offered and "置く" in offered
    [put] = making.lexicon().find("置く")
    assert [word.entry for word in settled("おきます".encode(), {0: choices.Pick(put.id)})[0]] == [put]


def test_a_phrase_that_the_dictionary_lacks_is_not_cut_into_words():
    asked, left_out = settled("えいがを みます".encode())
    assert not asked and [word for word, *_ in left_out] == ["えいがをみます"]


def test_a_word_document_is_read_as_a_list():
    ruby = "<w:ruby><w:rt><w:t>ひとけ</w:t></w:rt><w:rubyBase><w:t>人気</w:t></w:rubyBase></w:ruby>"
    data = document(f"<w:p><w:r>{ruby}</w:r></w:p>", "<w:p><w:t>準</w:t><w:t>備</w:t></w:p>")
    assert words_of(data) == ["人気（ひとけ）", "準備"]


@given(
    st.lists(
        st.sampled_from([*WORDS, "第3課", "単語", "名詞", "意味", "ぬぽぽ", "junbi", "12", "# x"]), min_size=1
    )
)
def test_every_line_is_accounted_for(texts):
    found = lines.read("\n".join([*texts, "景色"]).encode(), "list", making.lexicon())
    assert [line.text for line in found] == [*texts, "景色"]


@pytest.mark.parametrize(
    ("text", "meaning", "example"),
    [
        ("単語,読み,ベトナム語\n給料,きゅうりょう,tiền lương", "tiền lương", ""),
        ("単語,Nghĩa\n給料,tiền lương", "tiền lương", ""),
        ("単語,意思\n給料,工资", "工资", ""),
        ("給料\tきゅうりょう\tkyuuryou\tsalary, pay", "salary, pay", ""),
        ("1. 給料（きゅうりょう） तलब", "तलब", ""),
        ("給料：월급", "월급", ""),
        ("給料：工资", "工资", ""),
        ("給料 (n) N3", "", ""),
        ("給料 p.23", "", ""),
        ("単語,例文\n給料,給料は月末にもらいます。", "", "給料は月末にもらいます。"),
        ("給料\tsalary\t給料は月末にもらいます。", "salary", "給料は月末にもらいます。"),
    ],
)
def test_a_meaning_in_any_language_and_an_example_are_kept(text, meaning, example):
    [word], _ = settled(text.encode())
    assert (word.entry.spelling, word.meaning) == ("給料", meaning)
    assert [own.text for own in word.examples] == [example] * bool(example)


def test_chinese_after_a_space_is_a_meaning_even_where_it_looks_japanese():
    asked, left_out = settled("薬（くすり）　药\n熱（ねつ）　发烧\n病院　医院\nけが　受伤".encode())
    assert [word.meaning for word in asked] == ["药", "发烧", "医院", "受伤"] and not left_out
    assert read("準備　用意\n会議　資料") == ["準備", "用意", "会議", "資料"]


def test_latin_letters_in_a_word_and_a_meaning_that_sounds_like_it_are_told_apart():
    asked, _ = settled("Tシャツ\n名前 name\n学校 gakkō".encode())
    assert [word.meaning for word in asked] == ["", "name", ""]


@pytest.mark.parametrize(
    "text",
    ["締め切り（しめきり）deadline", "準備(じゅんび)preparation", "経験【けいけん】경험", "経験experience"],
)
def test_a_meaning_needs_no_space_before_it(text):
    spaced = re.sub(r"(?=[a-z경])", " ", text, count=1)
    [one], [other] = (lines.read(line.encode(), "list", making.lexicon()) for line in (text, spaced))
    assert one.word == other.word and one.word.meaning
