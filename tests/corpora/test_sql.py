from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import UserError
from corpora import limits
from corpora.reading import sql
from tests.corpora import wiki

COLUMNS = ["id", "key", "title"]
AWKWARD = st.lists(st.sampled_from(["'", "\\", "),(", "\n", ";", "\0", "語", "''", "NULL", "-- "])).map(
    "".join
)
ROWS = st.lists(st.tuples(st.integers(0, 2**63 - 1), st.binary(max_size=8) | st.none(), AWKWARD), max_size=6)


def read(dump, chunk=1000):
    chunks = [dump[at : at + chunk] for at in range(0, len(dump), chunk)]
    _, columns = sql.schema(dump.decode(errors="replace"), "t.sql")
    return [
        row
        for titles, ids in sql.rows(chunks, columns, ["title", "id"], "t.sql")
        for row in zip(sql.numbers(ids, "t.sql"), map(sql.text, titles), strict=True)
    ]


@given(ROWS, st.booleans(), st.integers(1, 300))
def test_rows_come_back_in_either_layout(rows, row_a_line, chunk):
    assert read(wiki.sql("t", COLUMNS, rows, row_a_line), chunk) == [(id_, title) for id_, _, title in rows]


@settings(max_examples=500)
@given(
    ROWS,
    st.booleans(),
    st.integers(0, 500),
    st.integers(0, 9),
    st.binary(max_size=4) | AWKWARD.map(str.encode),
)
def test_a_damaged_dump_gives_rows_or_a_clear_error(rows, row_a_line, at, removed, inserted):
    dump = wiki.sql("t", COLUMNS, rows, row_a_line)
    with suppress(UserError):
        assert len(read(dump[:at] + inserted + dump[at + removed :])) <= len(rows)


@pytest.mark.parametrize("row_a_line", [True, False])
def test_a_dump_cut_anywhere_among_its_rows_is_called_truncated(row_a_line):
    dump = wiki.sql("t", COLUMNS, [(1, "a", "川"), (2, None, "it's"), (3, "", "山")], row_a_line)
    for end in range(dump.index(b"INSERT"), dump.index(b"ENABLE")):
        with pytest.raises(UserError, match="truncated"):
            read(dump[:end])


def test_other_spellings_of_values_are_read():
    head = b"CREATE TABLE t (`id` int, `key` blob, `title` blob);\r\n"
    rows = (
        b"INSERT INTO `t` (`id`, `key`, `title`) VALUES (1, -1.5e-3, _binary 'a''b'), (2,NULL,0xE5B79D);\r\n"
    )
    assert read(head + rows) == [(1, "a'b"), (2, "川")]


def test_a_row_with_other_columns_is_an_error_and_not_skipped():
    with pytest.raises(UserError, match="does not fit"):
        read(wiki.sql("t", COLUMNS, [(1, "a", "b"), (2, "a"), (3, "a", "b")]))


def test_a_missing_column_is_named():
    with pytest.raises(UserError, match="lacks the column title"):
        read(wiki.sql("t", ["id", "key"], []))


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SQL_LINE_BYTES", 5_000)
    with pytest.raises(UserError, match="has a line of over"):
        read(wiki.sql("t", COLUMNS, [(1, "a" * 9_000, "b")]))
