"""Rows of a table as people save it: CSV or TSV in a Japanese encoding, or xlsx."""

import csv
import io
import unicodedata
import zipfile
from collections import Counter
from itertools import islice

import charset_normalizer
import openpyxl

from jobs.errors import UserError

MAX_WORKBOOK_MEGABYTES = 100
MAX_COLUMNS = 100
_SEPARATORS = "\t,;|，、 "

Row = tuple[int, list[str]]


def rows(data: bytes, name: str) -> list[Row]:
    """(line number, trimmed cells) for each row that is not empty."""
    found = _workbook(data, name) if data.startswith(b"PK\x03\x04") else _text(data, name)
    trimmed = (
        (line, [unicodedata.normalize("NFKC", cell).strip() for cell in cells]) for line, cells in found
    )
    return [(line, cells) for line, cells in trimmed if any(cells)]


def _text(data: bytes, name: str) -> list[Row]:
    decoded = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "cp932", "utf_16", "euc_jp"]).best()
    if decoded is None:
        raise UserError("%(file)s is not text in UTF-8, UTF-16 or Shift_JIS. Save it as CSV.", file=name)
    text = str(decoded).lstrip("\ufeff").replace("\u3000", " ")
    sample = [line for line in text[:20_000].splitlines() if line.strip()]
    seen = Counter(separator for line in sample for separator in _SEPARATORS if separator in line)
    separator = next((one for one in _SEPARATORS if seen[one] * 2 >= len(sample)), ",")
    quoting = csv.QUOTE_MINIMAL if all(line.count('"') % 2 == 0 for line in sample[:-1]) else csv.QUOTE_NONE
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, quoting=quoting
    )
    try:
        return [(reader.line_num, cells[:MAX_COLUMNS]) for cells in reader]
    except csv.Error as error:
        raise UserError(
            "Line %(line)s of %(file)s is not a row of a table. Look for an unclosed quotation mark.",
            line=reader.line_num,
            file=name,
        ) from error


def _workbook(data: bytes, name: str) -> list[Row]:
    try:
        size = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= MAX_WORKBOOK_MEGABYTES * 2**20:
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()
            return [
                (line, ["" if cell is None else str(cell) for cell in cells[:MAX_COLUMNS]])
                for line, cells in enumerate(islice(sheet.iter_rows(values_only=True), 2**20), 1)
            ]
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise UserError("%(file)s is not a workbook that can be read. Save it as CSV.", file=name) from error
    raise UserError(
        "%(file)s holds more than the limit of %(limit)s MB.", file=name, limit=MAX_WORKBOOK_MEGABYTES
    )
