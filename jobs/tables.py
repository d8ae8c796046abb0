"""Text and tables as people save them: UTF-8, Shift_JIS or UTF-16; any usual separator; or xlsx.

`name` is what an error calls the file.
"""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import charset_normalizer
import openpyxl

from jobs.errors import UserError

MAX_MEGABYTES = 10
MAX_UNPACKED_MEGABYTES = 50
MAX_ROWS = 100_000
MAX_COLUMNS = 100

_EXCEL_ROWS = 1_048_576
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


@dataclass(frozen=True)
class Row:
    number: int  # as the user's editor counts
    cells: list[str]  # stripped; the last one is never empty

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Record:
    number: int
    values: dict[str, str]


def load(path: Path | str) -> bytes:
    """Reads just enough of an oversized file for the functions below to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise UserError("Cannot read %(file)s: %(why)s.", file=str(path), why=str(error.strerror)) from error


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP)


def decode(data: bytes, name: str) -> str:
    _check_size(data, name)
    if data.startswith(_OLD_OFFICE):
        raise UserError(
            "%(file)s is in an old Office format or has a password. Save it as plain xlsx or CSV.", file=name
        )
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "cp932", "utf_16"], threshold=1).best()
    if match is None or "\0" in str(match) or data.startswith(b"%PDF"):
        raise UserError("%(file)s is not text in UTF-8, Shift_JIS or UTF-16. Save it as UTF-8.", file=name)
    return tidy(str(match))


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", "\n".join(text.splitlines())))


def sheets(data: bytes, name: str) -> list[list[Row]]:
    """The rows that are not empty, of every visible sheet that has any. A text file is one sheet."""
    found = _workbook(data, name) if is_workbook(data) else [split(decode(data, name), name)]
    return [rows for rows in found if rows]


def read(data: bytes, name: str) -> list[Row]:
    """The first sheet."""
    return next(iter(sheets(data, name)), [])


def records(
    data: bytes, name: str, headings: Mapping[str, Collection[str]], required: Collection[str]
) -> list[Record]:
    """The rows under a header, which may have a title above it. Other columns are ignored.

    `headings` gives each column's name, and the other headings that it goes by.
    """
    found = []
    nearest: dict[str, int] = {}
    for rows in sheets(data, name):
        for position, row in enumerate(rows[:30]):
            places = columns(row, headings)
            nearest = max(nearest, places, key=len)
            if places.keys() >= set(required):
                found += [
                    Record(below.number, {column: below.cell(places.get(column)) for column in headings})
                    for below in rows[position + 1 :]
                    if below.cells != row.cells
                ]
                break
    if not found and (missing := [column for column in required if column not in nearest]):
        raise UserError(
            "%(file)s needs a header row that names its columns. Missing: %(columns)s.",
            file=name,
            columns=", ".join(missing),
        )
    if not found:
        raise UserError("%(file)s has no rows under its header.", file=name)
    return found


def columns(row: Row, headings: Mapping[str, Collection[str]]) -> dict[str, int]:
    """Where each column is, if this row is the header."""
    cells = [heading(cell) for cell in row.cells]
    return {
        column: cells.index(heading(name))
        for column, others in headings.items()
        for name in reversed([column, *others])
        if heading(name) in cells
    }


def heading(cell: str) -> str:
    """Letter case, width, spaces and punctuation make no difference to a heading."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def split(text: str, name: str) -> list[Row]:
    text = re.sub(r"(?i)\Asep=.(?=\n)", "", text)
    try:
        separator = max("\t;,|", key=lambda candidate: _regularity(text, candidate))
        return _rows(_lines(text, separator, name), name)
    except csv.Error as error:
        raise UserError("%(file)s has a very long cell. Look for an unclosed quote.", file=name) from error


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows have the commonest width above one, and that width."""
    start = csv.reader(io.StringIO(text[:50_000]), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in start if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _lines(text: str, separator: str, name: str) -> Iterator[tuple[int, Sequence[object]]]:
    # The csv module lets an unclosed quote swallow the rest of the file, and so this last line too.
    end = "\x01"
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    number = 1
    for cells in reader:
        if cells and cells[-1].endswith(f"\n{end}"):
            raise UserError("%(file)s has an unclosed quote in row %(row)s.", file=name, row=number)
        if any(cells) and cells != [end]:
            yield number, cells
        number = reader.line_num + 1


def _workbook(data: bytes, name: str) -> list[list[Row]]:
    _check_size(data, name)
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
            raise UserError(
                "%(file)s unpacks to more than %(limit)s MB. Split it.",
                file=name,
                limit=MAX_UNPACKED_MEGABYTES,
            )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            # One count for the whole book, since a sheet of a few bytes can claim a million rows.
            seen = count()
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_rows(_sheet_lines(sheet, seen, name), name) for sheet in visible]
    except UserError:
        raise
    # openpyxl passes on whatever its zip, XML and number parsers raise.
    except Exception as error:
        raise UserError("%(file)s is not a readable xlsx file. Save it as xlsx or CSV.", file=name) from error


def _sheet_lines(sheet: Any, seen: Iterator[int], name: str) -> Iterator[tuple[int, Sequence[object]]]:
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        if next(seen) > 2 * _EXCEL_ROWS:
            raise _too_many_rows(name)
        if values.count(None) < len(values):
            yield number, values


def _too_many_rows(name: str) -> UserError:
    return UserError("%(file)s has more than %(limit)s rows. Split it.", file=name, limit=MAX_ROWS)


def _rows(lines: Iterable[tuple[int, Sequence[object]]], name: str) -> list[Row]:
    rows = []
    for number, values in lines:
        cells = ["" if value in (None, "") else tidy(str(value)).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS:
            raise _too_many_rows(name)
    return rows


def _check_size(data: bytes, name: str) -> None:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise UserError("%(file)s is larger than %(limit)s MB. Split it.", file=name, limit=MAX_MEGABYTES)
