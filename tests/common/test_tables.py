import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import tables
from common.errors import UserError

HEADINGS = {"word": ["単語"], "score": [], "note": []}
CLEAN = "word,score\n準備,1\n限度,2\n"


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def document(*body):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="w"><w:body>{"".join(body)}</w:body></w:document>'
        )
    return content.getvalue()


def records(data):
    return tables.records(data, "list.csv", HEADINGS, ["word", "score"])


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "cp932", "utf-16")),
        *(CLEAN.replace(",", separator).encode() for separator in ("\t", ";", "|", " , ")),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", ",,\n\n,,\n")),
        "sep=;\nLesson 3, part 2\n\n;ＳＣＯＲＥ; 単語\n;1;準備\n;2;\u200b限度".encode(),
        workbook([["Read me"]], [["第3課"], [], ["Word", "Score"], ["準備", 1], [], ["限度 ", 2]]),
    ],
    ids=lambda data: None if len(data) < 200 else "xlsx",
)
def test_a_table_reads_the_same_however_it_was_saved(data):
    assert [record.values for record in records(data)] == [
        {"word": "準備", "score": "1", "note": ""},
        {"word": "限度", "score": "2", "note": ""},
    ]


def test_markdown_fences_are_not_rows():
    assert tables.read(b"```csv\na,b\n```\n", "pairs") == [tables.Row(2, ["a", "b"])]


def test_rows_keep_their_line_numbers_and_decimal_commas():
    rows = tables.read(b'a;"b\nc";1,5\n\nd;e;2,5', "pairs")
    assert rows == [tables.Row(1, ["a", "b\nc", "1,5"]), tables.Row(4, ["d", "e", "2,5"])]


@given(
    st.lists(
        st.sampled_from(["かけます［眼鏡を～］", "準備", "ﾊﾞｽ", "人気（ひとけ）", "あ"]),
        min_size=1,
        max_size=3,
    )
)
def test_a_short_text_is_decoded_rightly(lines):
    text = "\n".join(lines)
    assert {tables.decode(text.encode(encoding), "a") for encoding in ("utf-8", "utf-8-sig", "utf-16")} == {
        text
    }


def test_a_table_in_a_word_document_is_read_without_its_deleted_text():
    def row(*cells):
        return (
            "<w:tr>"
            + "".join(
                f"<w:tc><w:p><w:t>{cell}</w:t><w:del><w:t>x</w:t></w:del></w:p></w:tc>" for cell in cells
            )
            + "</w:tr>"
        )

    data = document("<w:p><w:t>第3課</w:t></w:p><w:tbl>", row("word", "score"), row("準備", 1), "</w:tbl>")
    assert [record.values for record in records(data)] == [{"word": "準備", "score": "1", "note": ""}]


def test_ruby_that_word_keeps_as_a_field_is_read():
    code = ["EQ \\* jc2 \\o\\ad(\\s\\up 9(", "じゅんび", "),準備)"]
    runs = "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in code)
    assert (
        tables.text_of(document(f"<w:p>{runs}<w:r><w:t>する</w:t></w:r></w:p>"), "a")
        == "｜準備《じゅんび》する"
    )


def test_a_sheet_that_has_rows_but_no_header_is_named():
    with pytest.raises(UserError, match="The sheet Sheet2 of"):
        records(workbook([["word", "score"], ["準備", 1]], [["限度", 2]]))


def bomb():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "Missing: word, score"),
        (lambda: b"word,points\na,1", "Missing: score"),
        (lambda: b"word,score\n", "no rows"),
        (lambda: b'word,score\na,1\n"b,2\nc,3', "unclosed quote in row 3"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office format"),
        (lambda: workbook([["word"]])[:-40], "not a readable xlsx or docx"),
        (lambda: b"a\n" * 100_001, "more than 100000 rows"),
        (lambda: b"a" * (10 * 2**20 + 1), "larger than 10 MB"),
        (bomb, "unpacks to more than"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(make, cause):
    with pytest.raises(UserError, match=cause):
        records(make())


SAMPLE = workbook([["word", "score"], ["準備", 1]])
damaged = st.builds(
    lambda place, noise: SAMPLE[:place] + noise + SAMPLE[place + len(noise) :],
    st.integers(0, len(SAMPLE)),
    st.binary(min_size=1, max_size=4),
)


@given(st.binary() | st.text('",;\t\r\n\x01 a語').map(str.encode) | damaged)
def test_any_bytes_give_rows_or_a_clear_error(data):
    try:
        assert all(row.cells[-1] for row in tables.read(data, "list.csv"))
    except UserError as error:
        assert "list.csv" in str(error)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_text_that_is_cut_inside_a_character_is_refused_and_not_patched_up(encoding):
    with pytest.raises(UserError, match="is not text"):
        tables.decode(("雨が降る。山に登る、あ" * 30).encode(encoding)[:-1], "cut")
