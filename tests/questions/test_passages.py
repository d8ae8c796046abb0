import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobs.errors import UserError
from quizgen.questions import passages
from tests.jobs.test_tables import workbook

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
