"""Tests for a model: four-option questions, and word pairs with a score."""

import math
import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from common import tables
from common.errors import UserError

BUNDLED = Path(__file__).resolve().parent.parent / "data" / "questions.csv"
MAX_CHARACTERS = 200

_NO_SCORE = re.compile(r"(?i)-|n/?a|nan|-?inf\w*|#.*")
_MEAN = re.compile("mean|average|avg|平均")
_QUESTION_COLUMNS = {
    "target": ["対象語", "単語"],
    "correct": ["正解", "正解語"],
    **{f"wrong{n}": [f"誤答{n}", f"不正解{n}"] for n in (1, 2, 3)},
}
_PAIR_COLUMNS = {
    "first": ["word1", "単語1"],
    "second": ["word2", "単語2"],
    "score": ["similarity", "sim", "類似度", "スコア"],
}


class Question(NamedTuple):
    target: str
    correct: str
    wrong1: str
    wrong2: str
    wrong3: str


class Pair(NamedTuple):
    first: str
    second: str
    score: float


def bundled_questions() -> list[Question]:
    return read_questions(BUNDLED.read_bytes(), BUNDLED.name)


def read_questions(data: bytes, name: str) -> list[Question]:
    questions = []
    for record in tables.records(data, name, _QUESTION_COLUMNS, required=_QUESTION_COLUMNS):
        if not all(map(_is_word, record.values.values())):
            raise UserError(
                "Row %(row)s of %(file)s needs a target and four options, of 1 to %(limit)s characters each.",
                row=record.number,
                file=_place(name, record.sheet),
                limit=MAX_CHARACTERS,
            )
        questions.append(Question(**record.values))
    return questions


def read_pairs(data: bytes, name: str) -> list[Pair]:
    """From every sheet. One with no column of numbers holds notes."""
    pairs = [pair for sheet in tables.sheets(data, name) for pair in _pairs_in(sheet, name)]
    if not pairs:
        raise UserError("%(file)s needs rows of two words and a score, such as 準備,用意,9.2", file=name)
    return pairs


def _pairs_in(sheet: list[tables.Row], name: str) -> list[Pair]:
    rows = [
        row if len(row.cells) > 1 else replace(row, cells=row.cells[0].split())
        for row in sheet
        if not row.cells[0].startswith("#")
    ]
    columns = _pair_columns(rows)
    if not columns:
        return []
    pairs: list[Pair] = []
    header: list[str] = []
    for row in rows:
        first, second, written = map(row.cell, columns)
        score = _number(written)
        if score is not None and _is_word(first) and _is_word(second):
            pairs.append(Pair(first, second, score))
        elif not pairs and not header and not (second and _NO_SCORE.fullmatch(written)):
            header = row.cells if second and written else []
        elif row.cells != header:
            raise UserError(
                "Row %(row)s of %(file)s is not two words and a score.",
                row=row.number,
                file=_place(name, row.sheet),
            )
    return pairs


def _place(name: str, sheet: str) -> str:
    return f"{name} ({sheet})" if sheet else name


def _pair_columns(rows: list[tables.Row]) -> list[int]:
    """The score is the column headed so, else the first headed as a mean, else the first after the words."""
    named: dict[str, int] = max(
        (tables.columns(row, _PAIR_COLUMNS) for row in rows[:30]), key=len, default={}
    )
    sample = [row for row in rows[:500] if sum(map(bool, row.cells)) > 2]
    width = min(max((len(row.cells) for row in sample), default=0), tables.MAX_COLUMNS)
    cells = [[row.cell(column) for row in sample if row.cell(column)] for column in range(width)]
    numeric = [
        n for n, own in enumerate(cells) if own and 2 * sum(_number(c) is not None for c in own) >= len(own)
    ]
    words = [column for column, own in enumerate(cells) if own and column not in numeric]
    # A column of ids or parts of speech is in Latin letters.
    words = sorted(sorted(words, key=lambda column: cells[column][-1].isascii())[:2])
    if "first" in named and "second" in named:
        words = [named["first"], named["second"]]
    if len(words) < 2 or not numeric:
        return []
    after = [column for column in numeric if column > words[1]] or numeric[-1:]
    means = [n for n in after if any(_MEAN.search(tables.heading(row.cell(n))) for row in rows[:30])]
    return [*words, named.get("score", (means or after)[0])]


def _number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell).replace(",", ".").replace("\u2212", "-")
    if re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", text[:50]) and len(text) <= 50:
        return float(text) if math.isfinite(float(text)) else None
    return None


def _is_word(cell: str) -> bool:
    return 0 < len(cell) <= MAX_CHARACTERS
