"""A reading passage as plain paragraphs."""

import re
import unicodedata

from jobs import tables
from jobs.errors import UserError
from lexicon import ruby
from lexicon.script import KANJI

MAX_CHARACTERS = 100_000
_NARROWEST_PAGE = 20

_BRACKETED_READING = re.compile(f"(?<=[{KANJI}])[（(][ぁ-ゖー]{{1,20}}[）)]")
_HALF_WIDTH_KANA = re.compile("[｡-ﾟ]+")


def read(data: bytes, name: str) -> str:
    if tables.is_workbook(data) or name.lower().endswith((".csv", ".tsv")):
        cells = (cell for rows in tables.sheets(data, name) for row in rows for cell in row.cells)
        text = "\n\n".join(cells)
    else:
        text = tables.text_of(data, name)
    if len(text) > MAX_CHARACTERS:
        raise UserError(
            "%(file)s is too long. A passage may have %(limit)s characters.", file=name, limit=MAX_CHARACTERS
        )
    if not re.search("[ぁ-ゖ]", text):
        raise UserError("%(file)s has no Japanese sentences.", file=name)
    text = _HALF_WIDTH_KANA.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _BRACKETED_READING.sub("", ruby.plain(_unwrap(text)))


def _unwrap(text: str) -> str:
    """Text copied from a PDF breaks at the edge of the page, in the middle of its sentences."""
    lines = [line.strip() for line in text.splitlines()]
    full = max(_NARROWEST_PAGE, 0.8 * max(map(len, lines)))
    ends = (
        "" if line.endswith("、") or (len(line) >= full and line[-1] not in "。！？!?") else "\n"
        for line in lines
    )
    return re.sub("\n+", "\n", "".join(line + end for line, end in zip(lines, ends, strict=True))).strip()
