"""Text and tables as people save them: UTF-8, Shift_JIS or UTF-16; any usual separator; xlsx; docx.

`name` is what an error calls the file.
"""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from common import docx
from common.errors import UserError

MAX_MEGABYTES = 10
MAX_UNPACKED_MEGABYTES = 50
MAX_ROWS = 100_000
MAX_COLUMNS = 100

_EXCEL_ROWS = 1_048_576
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCODINGS = ("utf-8", "cp932", "utf-16le", "utf-16be", "utf-32le", "utf-32be")
# Text copied from a PDF has radicals for the kanji that look like them. Unicode maps only the first block.
_RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)} | {
    ord(radical): kanji
    for radical, kanji in zip(
        "⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⿊", "母民虎西長青食骨鬼麦黄斉歯竜亀戸黒", strict=True
    )
}
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")

Lines = Iterable[tuple[int, Sequence[object]]]
# Each column's name with its other headings, and the columns that must be there.
Layout = tuple[Mapping[str, Collection[str]], Collection[str]]


@dataclass(frozen=True)
class Row:
    number: int  # as the user's editor counts
    cells: list[str]  # stripped; the last one is never empty
    sheet: str = ""  # named only where a workbook has several

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Record:
    number: int
    values: dict[str, str]
    sheet: str = ""
    cut_off: Sequence[str] = ()  # the headings of the required columns that lie beyond the row's end

    @property
    def place(self) -> str:
        return f"{self.number} ({self.sheet})" if self.sheet else str(self.number)


def load(path: Path | str) -> bytes:
    """Reads just enough of an oversized file for the functions below to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise UserError("Cannot read %(file)s: %(why)s.", file=str(path), why=str(error.strerror)) from error


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP) and docx.DOCUMENT.encode() not in data


def decode(data: bytes, name: str) -> str:
    """UTF-8, Shift_JIS, or whatever a byte order mark says."""
    return text_and_encoding(data, name)[0]


def text_and_encoding(data: bytes, name: str) -> tuple[str, str]:
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "cp932"])
    text = found.unicode_markup or ""
    is_other = found.original_encoding not in _ENCODINGS or found.contains_replacement_characters
    if data and (is_other or "\0" in text or data.startswith(b"%PDF")):
        raise UserError("%(file)s is not text in UTF-8, Shift_JIS or UTF-16. Save it as UTF-8.", file=name)
    return text, found.original_encoding or "utf-8"


def text_of(data: bytes, name: str) -> str:
    """A text file or a Word document, tidied."""
    _check_size(data, name)
    if data.startswith(_OLD_OFFICE):
        raise UserError(
            "%(file)s is in an old Office format or has a password. Save it as plain xlsx or CSV.", file=name
        )
    if data.startswith(_ZIP):
        return tidy("\n".join("\n".join(cells) for cells in docx.rows(_archive(data, name), name)))
    return tidy(decode(data, name))


def tidy(text: str) -> str:
    lines = _INVISIBLE.sub("", "\n".join(text.splitlines()))
    return unicodedata.normalize("NFC", lines.translate(_RADICALS))


def sheets(data: bytes, name: str) -> list[list[Row]]:
    """The rows that are not empty, of every visible sheet that has any. A text file is one sheet."""
    if is_workbook(data):
        found = {title: rows for title, rows in _workbook(data, name).items() if rows}
        named = len(found) > 1
        return [[replace(row, sheet=title * named) for row in rows] for title, rows in found.items()]
    if data.startswith(_ZIP):
        rows = _rows(enumerate(docx.rows(_archive(data, name), name), 1), name)
    else:
        rows = split(text_of(data, name), name)
    return [rows] if rows else []


def read(data: bytes, name: str) -> list[Row]:
    """The first sheet."""
    return next(iter(sheets(data, name)), [])


def records(
    data: bytes, name: str, headings: Mapping[str, Collection[str]], required: Collection[str]
) -> list[Record]:
    """The rows under each sheet's header, which may have a title above it. Other columns are ignored.

    `headings` gives each column's name, and the other headings that it goes by.
    """
    return records_in(sheets(data, name), name, [(headings, required)])


def records_in(found: list[list[Row]], name: str, layouts: Sequence[Layout]) -> list[Record]:
    """Each sheet has one of the layouts. One that has none is refused, unless it is too narrow for any."""
    gathered = []
    unread: list[tuple[Row, list[str]]] = []
    for rows in found:
        missing, position, (headings, required) = min(
            (
                ([column for column in layout[1] if column not in columns(row, layout[0])], position, layout)
                for position, row in enumerate(rows[:30])
                for layout in layouts
            ),
            key=lambda header: len(header[0]),
        )
        if missing:
            unread.append((max(rows, key=lambda row: len(row.cells)), missing))
            continue
        places = columns(rows[position], headings)
        needed = sorted(places[column] for column in required)
        gathered += [
            Record(
                below.number,
                {column: below.cell(places.get(column)) for column in headings},
                below.sheet,
                [rows[position].cells[place] for place in needed if place >= len(below.cells)],
            )
            for below in rows[position + 1 :]
            if below.cells != rows[position].cells
        ]
    narrowest = min(len(required) for _, required in layouts)
    for widest, missing in unread:
        if widest.sheet and len(widest.cells) >= narrowest:
            raise UserError(
                "The sheet %(sheet)s of %(file)s needs a header row that names its columns. "
                "Missing: %(columns)s.",
                sheet=widest.sheet,
                file=name,
                columns=", ".join(missing),
            )
    if not gathered and len(unread) == len(found):
        fewest = sorted((missing for _, missing in unread), key=len) or [list(layouts[0][1])]
        raise UserError(
            "%(file)s needs a header row that names its columns. Missing: %(columns)s.",
            file=name,
            columns=", ".join(fewest[0]),
        )
    if not gathered:
        raise UserError("%(file)s has no rows under its header.", file=name)
    return gathered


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
    # A table copied out of a chat comes between Markdown's fences.
    text = re.sub(r"(?m)^```\w*$", "", text)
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


def _lines(text: str, separator: str, name: str) -> Lines:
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


def _archive(data: bytes, name: str) -> zipfile.ZipFile:
    _check_size(data, name)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _unreadable(name) from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise UserError(
            "%(file)s unpacks to more than %(limit)s MB. Split it.", file=name, limit=MAX_UNPACKED_MEGABYTES
        )
    return archive


def _unreadable(name: str) -> UserError:
    return UserError("%(file)s is not a readable xlsx or docx file. Save it again, or as text.", file=name)


def _workbook(data: bytes, name: str) -> dict[str, list[Row]]:
    from openpyxl.reader.excel import ExcelReader

    archive = _archive(data, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            # A sheet that is read as a stream does not tell of its merged cells.
            parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
            # One count for the whole book, since a sheet of a few bytes can claim a million rows.
            seen = count()
            return {
                sheet.title: _rows(
                    _unmerged(_sheet_lines(sheet, seen, name), archive.read(parts[sheet.title])), name
                )
                for sheet in reader.wb.worksheets
                if sheet.sheet_state == "visible"
            }
    except UserError:
        raise
    # openpyxl passes on whatever its zip, XML and number parsers raise.
    except Exception as error:
        raise _unreadable(name) from error


def _sheet_lines(sheet: Any, seen: Iterator[int], name: str) -> Lines:
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        if next(seen) > 2 * _EXCEL_ROWS:
            raise _too_many_rows(name)
        if values.count(None) < len(values):
            yield number, values


def _unmerged(lines: Lines, sheet_xml: bytes) -> Lines:
    """A cell that is merged downwards belongs to each of its rows."""
    from openpyxl.utils import range_boundaries

    starts: dict[int, dict[int, int]] = defaultdict(dict)
    for reference in _MERGED.findall(sheet_xml):
        left, top, _, bottom = range_boundaries(reference.decode())
        starts[top][left - 1] = bottom
    carried: dict[int, tuple[int, object]] = {}
    for number, values in lines:
        carried = {column: merged for column, merged in carried.items() if merged[0] >= number}
        carried |= {c: (end, values[c]) for c, end in starts.get(number, {}).items() if c < len(values)}
        yield number, [carried[c][1] if c in carried else value for c, value in enumerate(values)]


def _too_many_rows(name: str) -> UserError:
    return UserError("%(file)s has more than %(limit)s rows. Split it.", file=name, limit=MAX_ROWS)


def _rows(lines: Lines, name: str) -> list[Row]:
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
