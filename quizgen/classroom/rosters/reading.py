"""A class list as schools keep it: columns in any order, under Japanese or English headings or none."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from common import tables
from common.errors import UserError
from common.tables import Row
from lexicon.script import hiragana

MAX_ROWS = 500
MAX_CELL = 80
# Where a sheet has several for one column, the earliest here wins.
HEADINGS = {
    "氏名": "名前 なまえ お名前 姓名 漢字氏名 氏名漢字 学生氏名 生徒氏名 学生名 生徒名 学習者名 "
    "学習者 受講者名 name names fullname studentname learnername student learner",
    "姓": "名字 苗字 氏 familyname lastname surname",
    "名": "givenname firstname forename",
    "ふりがな": "フリガナ よみがな ヨミガナ 読み仮名 読みがな 読み よみ ヨミ 読み方 かな カナ "
    "カタカナ 氏名カナ 氏名かな カナ氏名 氏名フリガナ 氏名ふりがな "
    "reading furigana kana katakana pronunciation",
    "セイ": "せい 姓カナ 姓かな 姓フリガナ 姓ふりがな",
    "メイ": "めい 名カナ 名かな 名フリガナ 名ふりがな",
    "学籍番号": "学生番号 生徒番号 受講者番号 学生ID studentnumber studentid studentno "
    "id 出席番号 番号 number no",
}
_HEADINGS = {column: others.split() for column, others in HEADINGS.items()}
_KANA = re.compile(r"[ぁ-ヿ\s=]+")
_NUMBER = re.compile(r"[A-Za-z0-9._-]*[0-9][A-Za-z0-9._-]*")
_TOTALS = {"合計", "計", "total"}


@dataclass(frozen=True)
class Person:
    name: str
    reading: str = ""
    number: str = ""


@dataclass(frozen=True)
class ClassList:
    people: list[Person]
    # The rows that named nobody, for the teacher to check.
    skipped: list[str]
    # Named if the workbook has others, which are not read.
    sheet: str


@lru_cache(maxsize=8 * MAX_ROWS)
def folded(text: str) -> str:
    """Width, case, spaces and the kind of kana make no difference to a name, nor Excel's lost zeros."""
    return re.sub(r"[\s・,.]", "", hiragana(_narrow(text).casefold())).lstrip("0")


def read(data: bytes, name: str) -> ClassList:
    rows = tables.read(data, name)
    header = next((row for row in rows[:30] if _names_people(row)), None)
    if header:
        places = tables.columns(header, _HEADINGS)
        rows = [row for row in rows if row.number > header.number and row.cells != header.cells]
        found = [(row, _under(places, row)) for row in rows]
    else:
        found = _without_header(rows, name)
    named = [(row, one) for row, one in found if _is_name(one.name)]
    if not named:
        raise UserError("%(file)s has no names in it.", file=name)
    if len(named) > MAX_ROWS:
        raise UserError("%(file)s has more than %(limit)s rows. Split it.", file=name, limit=MAX_ROWS)
    skipped = [" ".join(row.cells) for row, one in found if not _is_name(one.name)]
    return ClassList(_each_once(named, name), skipped, rows[0].sheet)


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _is_name(text: str) -> bool:
    return any(char.isalpha() for char in text) and text.casefold() not in _TOTALS


def _names_people(row: Row) -> bool:
    found = tables.columns(row, _HEADINGS).keys()
    return "氏名" in found or {"姓", "名"} <= found


def _person(name: str, reading: str, number: str) -> Person:
    # A name keeps its own form of a kanji, which normalising would change.
    return Person(*(" ".join(text.split()) for text in (name, _narrow(reading), _narrow(number))))


def _under(places: dict[str, int], row: Row) -> Person:
    def joined(*columns: str) -> str:
        return " ".join(
            row.cell(places[column]) for column in sorted(places.keys() & columns, key=places.__getitem__)
        )

    return _person(
        joined("氏名") or joined("姓", "名"), joined("ふりがな") or joined("セイ", "メイ"), joined("学籍番号")
    )


def _without_header(rows: list[Row], name: str) -> list[tuple[Row, Person]]:
    """Tells the columns by what most of their cells hold."""
    if all(len(row.cells) == 1 for row in rows):
        return [(row, _on_one_line(row.cells[0])) for row in rows]
    first = next(place for place, row in enumerate(rows) if len(row.cells) > 1)
    numbers = {}
    kana: list[int] = []
    words: list[int] = []
    for column in range(max(len(row.cells) for row in rows)):
        cells = [_narrow(row.cell(column)) for row in rows[first:] if row.cell(column)]
        # A class or a nationality repeats, and an address is no name.
        if not cells or 2 * len(set(cells)) < len(cells) or "@" in cells[0]:
            continue
        if 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells):
            numbers[column] = len("".join(set(cells)))
        else:
            is_kana = 5 * sum(bool(_KANA.fullmatch(cell)) for cell in cells) > 4 * len(cells)
            (kana if is_kana else words).append(column)
    texts = [*words, *kana]
    if len(words) > 1 or len(texts) not in (1, 2) or len(tables.columns(rows[first], _HEADINGS)) > 0:
        raise UserError(
            "Which column of %(file)s holds the names? Put the headings Name, Reading and Student number "
            "above the columns.",
            file=name,
        )
    reading = texts[1] if len(texts) > 1 else None
    number = max(numbers, key=numbers.__getitem__, default=None)
    return [(row, Person("")) for row in rows[:first]] + [
        (row, _person(row.cell(texts[0]), row.cell(reading), row.cell(number))) for row in rows[first:]
    ]


def _on_one_line(line: str) -> Person:
    """As typed by hand: "12 山田 花子（やまだ はなこ）"."""
    line, reading = [*re.split(r"[(（]([ぁ-ヿ\s]+)[)）]", line), ""][:2]
    numbers = [word for word in line.split() if _NUMBER.fullmatch(_narrow(word))]
    name = " ".join(word for word in line.split() if word not in numbers)
    return _person(name, reading, "".join(numbers[-1:]).rstrip(".．"))


def _each_once(found: list[tuple[Row, Person]], name: str) -> list[Person]:
    """A numbered row that is repeated is one learner. Without numbers it could be two."""
    seen: dict[tuple[str, ...], tuple[Row, Person]] = {}
    for row, one in found:
        if max(map(len, (one.name, one.reading, one.number))) > MAX_CELL:
            raise UserError(
                "Row %(row)s of %(file)s has a cell of more than %(limit)s characters.",
                row=row.number,
                file=name,
                limit=MAX_CELL,
            )
        identity = (folded(one.number),) if one.number else (folded(one.name), folded(one.reading))
        earlier, same = seen.setdefault(identity, (row, one))
        if earlier is not row and (same != one or not one.number):
            raise UserError(
                "Rows %(first)s and %(second)s of %(file)s both have %(value)s. Give each learner a student "
                "number of their own.",
                first=earlier.number,
                second=row.number,
                file=name,
                value=one.number or one.name,
            )
    return [one for _, one in seen.values()]
