import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.errors import UserError
from lexicon.sudachi import analyse
from quizgen.maker.order import Order
from quizgen.maker.sentences import passage
from quizgen.maker.sentences.passage import sentences_of
from quizgen.questions import making, passages
from tests.common.test_tables import workbook
from tests.questions.test_wordlists import MISREAD
from tests.questions.views.test_waiting import passage as long_passage

CLEAN = "遠足\n朝早く起きて、家族みんなで遠足の準備をしてからバスに乗った。"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (CLEAN.encode("cp932"), "a.txt"),
        (CLEAN.replace("\n", "\r\n\r\n　").encode("utf-16"), "a.txt"),
        (CLEAN.replace("てから", "て\nから").encode(), "a.txt"),
        (
            CLEAN.replace("準備", "準備（じゅんび）")
            .replace("朝", "朝《あさ》")
            .replace("バス", "ﾊﾞｽ")
            .encode(),
            "a.txt",
        ),
        (CLEAN.replace("\n", ',,\n"').encode() + b'",,', "a.CSV"),
        (workbook([[line] for line in CLEAN.split()]), "a.xlsx"),
    ],
    ids=range(6),
)
def test_a_passage_reads_the_same_however_it_was_saved(data, name):
    assert passages.read(data, name) == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"), [("Hello.", "no Japanese"), ("あ" * 100_001, "too long")], ids=range(2)
)
def test_a_passage_that_cannot_be_used_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        passages.read(text.encode(), "a.txt")


@given(st.binary() | st.text("準備じ（）《》｜、。\n ").map(str.encode))
def test_any_bytes_give_text_or_a_clear_error(data):
    try:
        assert "\n\n" not in passages.read(data, "a.txt")
    except UserError as error:
        assert "a.txt" in str(error)


@pytest.mark.parametrize("name", ["-pdf-radicals.txt", "-narrow-pdf.txt", "-comma-period.txt", ".docx"])
def test_a_passage_from_a_pdf_or_from_word_has_whole_sentences(name):
    found = list(sentences_of(passages.read((MISREAD / f"passage{name}").read_bytes(), name)))
    assert len(found) == 7
    assert found[2] == "しかし、最近は値段が高くなったので、旅行を諦める人も増えている。"
    assert found[4] == "休んだ訳を先生に話した。"


def test_a_typesetter_s_notes_are_no_part_of_a_passage():
    text = passages.read((MISREAD / "passage-aozora-notes.txt").read_bytes(), "a.txt")
    assert text.startswith("旅行の準備は大変だが")


def test_a_decimal_point_is_no_full_stop():
    assert passages.read("気温は３．５度だった．".encode(), "a.txt") == "気温は３．５度だった。"


def test_a_word_takes_a_sentence_that_has_no_question_yet(model):
    text = "会議の準備をした。明日の準備をする。"
    made = making.maker_for(model).make(Order(passage=text, kinds=("reading",), level="N4"))
    stems = {item.target: item.stem.text for item in made.items}
    assert (stems["会議"], stems["準備"]) == ("会議の準備をした。", "明日の準備をする。")


def test_a_long_passage_is_analysed_only_as_far_as_its_questions_need(model, monkeypatch):
    analysed = []
    monkeypatch.setattr(passage, "analyse", lambda text: analysed.append(text) or analyse(text))
    text = long_passage(400) + "\nおしまいに一言。"
    made = making.maker_for(model).make(Order(passage=text, count=5))
    assert len(made.items) == 5 and len(analysed) < 200 and "おしまいに一言。" not in analysed


def test_a_mix_goes_on_through_a_long_passage_when_its_first_words_fail(model):
    order = Order(passage=long_passage(400), count=10, kinds=("usage", "spelling"), class_level="N3")
    assert len(making.maker_for(model).make(order).items) == 10


def test_a_dialogue_keeps_its_lines():
    speeches = [
        "「明日の会議には、何時ごろにいらっしゃるご予定ですか」",
        "「まだ決めていませんが、昼までには着くつもりでいます、たぶん」",
    ]
    text = "\n".join([*speeches, "彼はそう言って笑った。"])
    assert passages.read(text.encode(), "talk.txt") == text
    assert "\n" not in passages.read(f"{speeches[0]}\nと聞いた。".encode(), "talk.txt")
