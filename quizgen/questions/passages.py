"""A reading passage as plain paragraphs."""

import re
import unicodedata
from itertools import pairwise

from common import tables
from common.errors import UserError
from lexicon import ruby
from lexicon.script import KANA, KANJI

MAX_CHARACTERS = 100_000
_NARROWEST_PAGE, _LONGEST_HEADING = 10, 20
_STOPS = "。！？!?"

_BRACKETED_READING = re.compile(f"(?<=[{KANJI}])[（(][ぁ-ゖー]{{1,20}}[）)]")
_EUROPEAN_STOPS = re.compile(f"(?<=[{KANJI}{KANA}」』）])(?:[，．]|[,.](?![A-Za-z.]))|(?<=\\n)[，．]")
# Aozora Bunko's remarks to the typesetter, the key to them at the top, and the colophon.
_AOZORA_NOTES = re.compile(
    r"※?［＃[^［］\n]{0,200}］|(?s:-{20,}\n【テキスト中に現れる記号について】.{0,2000}?-{20,}|\n底本：.*)"
)
_HALF_WIDTH_KANA = re.compile("[｡-ﾟ]+")


def read(data: bytes, name: str) -> str:
    if tables.is_workbook(data) or name.lower().endswith((".csv", ".tsv")):
        cells = (cell for rows in tables.sheets(data, name) for row in rows for cell in row.cells)
        text = "\n\n".join(cells)
    else:
        text = tables.text_of(data, name)
    if len(text) > MAX_CHARACTERS:
        raise UserError(
            "%(file)s is too long. A passage may have %(limit)s characters.",
            file=name,
            limit=f"{MAX_CHARACTERS:,}",
        )
    if not re.search("[ぁ-ゖ]", text):
        raise UserError("%(file)s has no Japanese sentences.", file=name)
    text = _HALF_WIDTH_KANA.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _EUROPEAN_STOPS.sub(lambda match: "、" if match[0] in ",，" else "。", _AOZORA_NOTES.sub("", text))
    return _BRACKETED_READING.sub("", _unwrap(ruby.plain(text)))


def _unwrap(text: str) -> str:
    """Text copied from a PDF breaks at the edge of the page, in the middle of its sentences."""
    lines = [line.strip() for line in text.splitlines()]
    # The edge is where most of the lines stop that do not end a sentence. One alone may be a heading.
    broken = sorted(len(line) for line in lines if line and line[-1] not in _STOPS)
    edge = broken[len(broken) // 2] if broken else 0
    is_page = sum(abs(len(line) - edge) <= 2 for line in lines) >= 3 and edge >= _NARROWEST_PAGE
    full = min(0.8 * edge, _LONGEST_HEADING) if is_page else _LONGEST_HEADING
    ends = (
        ""
        if line.endswith("、")
        or following.startswith(tuple("、。」』）"))
        or (len(line) >= full and following and not _ends_a_paragraph(line, following, is_page))
        else "\n"
        for line, following in pairwise([*lines, ""])
    )
    return re.sub("\n+", "\n", "".join(line + end for line, end in zip(lines, ends, strict=True))).strip()


def _ends_a_paragraph(line: str, following: str, is_page: bool) -> bool:
    """A speech does if another follows, or if the lines are not a page's and nothing says who spoke."""
    if line[-1] not in "」』":
        return line[-1] in _STOPS
    return following[0] in "「『" or not (is_page or following.startswith(("と", "って")))
