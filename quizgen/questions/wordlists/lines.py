"""Every line of a teacher's list: the words on it, or why it has none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from common import tables
from common.errors import UserError
from lexicon.dictionary.store import Lexicon
from lexicon.lookup import Written, look_up
from lexicon.script import JAPANESE, KANA, KANJI, hiragana, kanji_in
from quizgen.questions.wordlists import cells, headers, notes

MAX_WORDS = 10_000
MAX_CHARACTERS = 1_000_000
_SHOWN = 80
_SAMPLE = 30
_KANJI_TAIL = re.compile(rf"(.{{1,80}}[{KANJI}{KANA})）\]］])\s+([{KANJI}][^{KANA}\s]{{0,80}})")

Skipped = Literal["", "title", "header", "no-word"]


@dataclass(frozen=True)
class Line:
    """A row with several words is as many lines. A teacher may take a skipped one for a word."""

    place: str
    text: str
    word: Written
    skipped: Skipped = ""

    def to_json(self) -> list[Any]:
        return [self.place, self.text, self.word, self.skipped]

    @classmethod
    def from_json(cls, row: list[Any]) -> "Line":
        place, text, word, skipped = row
        return cls(place, text, Written(*word), skipped)


def title(lines: list[Line]) -> str:
    """The list's own, or else its first words."""
    if lines[0].skipped == "title" and not lines[0].text.startswith("#"):
        return lines[0].text
    words = [line.word.word for line in lines if not line.skipped]
    return "、".join(words[:3]) + "…" * (len(words) > 3)


def read(data: bytes, name: str, lexicon: Lexicon) -> list[Line]:
    sheets = tables.sheets(data, name)
    rows = [row for sheet in sheets for row in sheet]
    if len(rows) > 2 * MAX_WORDS or sum(len(cell) for row in rows for cell in row.cells) > MAX_CHARACTERS:
        raise _too_long(name)
    lines: list[Line] = []
    words = 0
    for line in _lines(sheets, lexicon):
        lines.append(line)
        if (words := words + (not line.skipped)) > MAX_WORDS:
            raise _too_long(name)
    if not words:
        raise UserError("%(file)s has no Japanese words. Put one word on each line.", file=name)
    return lines


def _too_long(name: str) -> UserError:
    return UserError("%(file)s is too long. A list may have %(limit)s words.", file=name, limit=MAX_WORDS)


def _line(row: tables.Row, word: Written | None = None, skipped: Skipped = "") -> Line:
    text = " ".join(" ".join(row.cells).split())
    shown = text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…"
    return Line(f"{row.sheet} {row.number}".strip(), shown, word or Written(shown), skipped)


def _lines(sheets: list[list[tables.Row]], lexicon: Lexicon) -> Iterator[Line]:
    found = list(map(headers.find, sheets))
    earlier: list[headers.Block] = []
    for rows, header in zip(sheets, found, strict=True):
        if header:
            position, earlier = header
            yield from (_line(row, skipped="title") for row in rows[:position])
            yield _line(rows[position], skipped="header")
            yield from _under_header(rows[position + 1 :], rows[position], earlier, lexicon)
        elif earlier and _continues(rows, earlier[0], lexicon):
            yield from _under_header(rows, None, earlier, lexicon)
        elif any(found) and len(rows) == len(rows[0].cells) == 1:
            yield _line(rows[0], skipped="title")
        else:
            yield from _without_header(rows, lexicon)


def _continues(rows: list[tables.Row], block: headers.Block, lexicon: Lexicon) -> bool:
    """Whether a sheet with no header has its words where the sheet before it has."""
    return any(len(row.cells) > 1 for row in rows) and _holds_words(rows, block.word, lexicon)


def _holds_words(rows: list[tables.Row], column: int, lexicon: Lexicon) -> bool:
    texts = [text for row in rows[:_SAMPLE] if (text := row.cell(column))]
    known = sum(
        any(look_up(word, lexicon).possible for word in cells.words([text], lexicon)) for text in texts
    )
    return 2 * known > len(texts)


def _under_header(
    rows: list[tables.Row], header: tables.Row | None, blocks: list[headers.Block], lexicon: Lexicon
) -> Iterator[Line]:
    found: list[list[Line]] = [[] for _ in blocks]
    for row in rows:
        if header and row.cells == header.cells:
            found[0].append(_line(row, skipped="header"))
        elif len(set(row.cells) - {""}) == 1 and headers.is_title(
            row.cells[-1], bool(header and header.cells[1:])
        ):
            found[0].append(_line(row, skipped="title"))
        elif not any(words := [_in_block(row, block, lexicon) for block in blocks]):
            found[0].append(_line(row, skipped="no-word"))
        else:
            for lines, written in zip(found, words, strict=True):
                lines += [_line(row, word) for word in written]
    return (line for lines in found for line in lines)


def _in_block(row: tables.Row, block: headers.Block, lexicon: Lexicon) -> list[Written]:
    text = row.cell(block.word) or row.cell(block.reading)
    words = _lone_label(text) or cells.words([text], lexicon)
    if len(words) != 1:
        return words
    readings = cells.words([row.cell(block.reading)], lexicon) if kanji_in(words[0].word) else []
    reading = next((hiragana(r.word) for r in readings if not kanji_in(r.word)), words[0].reading)
    meaning, example = (" ".join(row.cell(column).split()) for column in (block.meaning, block.example))
    word = words[0]._replace(reading=reading, meaning=meaning or words[0].meaning, example=example)
    other = row.cell(block.unnamed)
    return [notes.noted(word, [other] if notes.is_chinese(other) or not JAPANESE.search(other) else [])]


def _lone_label(text: str) -> list[Written]:
    return [Written(text)] if cells.PART_OF_SPEECH.fullmatch(text) else []


def _without_header(rows: list[tables.Row], lexicon: Lexicon) -> Iterator[Line]:
    rows = _with_chinese_apart(rows, lexicon)
    columns = _word_columns(rows, lexicon)
    words = [_in_columns(row, columns, lexicon) or cells.words(row.cells, lexicon) for row in rows]
    labels = [n for n, row in enumerate(rows) if len(row.cells) == 1 and _lone_label(row.cells[0])]
    # 名詞 heads a section if words follow it, and it opens the list or has a fellow that does the same.
    heading = [n for n in labels if n + 1 < len(rows) and not {n - 1, n + 1} & set(labels)]
    if len(heading) == 1 and heading[0] > _opens_with_title(rows):
        heading = []
    for number, (row, found) in enumerate(zip(rows, words, strict=True)):
        is_single = len(list(filter(None, row.cells))) == 1
        is_title = (not number and _opens_with_title(rows)) or (
            (is_single or row.cells[0].startswith("#")) and headers.is_title(" ".join(row.cells))
        )
        if is_title or number in heading:
            yield _line(row, skipped="title")
        elif found := found or _lone_label(" ".join(row.cells).strip()):
            yield from (_line(row, word) for word in found)
        else:
            yield _line(row, skipped="title" if headers.is_title(" ".join(row.cells), True) else "no-word")


def _with_chinese_apart(rows: list[tables.Row], lexicon: Lexicon) -> list[tables.Row]:
    """After a space, a meaning in Chinese looks like one more word. Only the whole list tells."""
    found = [_KANJI_TAIL.fullmatch(row.cells[0]) if len(row.cells) == 1 else None for row in rows]
    apart = [
        replace(row, cells=list(one.groups())) if one else row for row, one in zip(rows, found, strict=True)
    ]
    return apart if 2 * sum(map(bool, found)) > len(rows) and not _holds_words(apart, 1, lexicon) else rows


def _in_columns(row: tables.Row, columns: set[int], lexicon: Lexicon) -> list[Written]:
    beside = [cell for n, cell in enumerate(row.cells) if n not in columns and JAPANESE.search(cell)]
    found = cells.words([cell for cell in row.cells if cell not in beside] or [""], lexicon)
    if len(found) != 1:
        return found
    said = (one for one in beside if notes.is_chinese(one) or notes.uses(one, found[0].word))
    return [notes.noted(found[0], (one for one in said if not cells.LABEL.fullmatch(one)))]


def _opens_with_title(rows: list[tables.Row]) -> bool:
    first, rest = rows[0], rows[1:_SAMPLE]
    if not rest or len(list(filter(None, first.cells))) > 1:
        return False
    numbered = [headers.is_title(" ".join(row.cells), is_first=True) for row in (first, *rest)]
    return numbered[0] and 2 * sum(numbered[1:]) < len(rest)


def _word_columns(rows: list[tables.Row], lexicon: Lexicon) -> set[int]:
    """Beside the words there may be examples, or meanings in Chinese, that are no part of the list."""
    width = max(len(row.cells) for row in rows)
    if width == 1:
        return {0}
    judged = (
        n
        for n in range(min(width, tables.MAX_COLUMNS))
        if sum(bool(row.cell(n)) for row in rows[:_SAMPLE]) > 2
    )
    first = next((n for n in range(width) if any(JAPANESE.search(row.cell(n)) for row in rows[1:_SAMPLE])), 0)
    return set(range(width)) - {n for n in judged if n != first and not _holds_words(rows, n, lexicon)}
