"""Which rows of a word list are titles or headers, and which columns a header names."""

import re
import unicodedata
from dataclasses import dataclass

from common import tables
from lexicon.script import JAPANESE

_PLAIN = "単語 語彙 見出し語 見出し 語句 新出語 新出単語 新出語彙 たんご"
_PLAIN += " word words vocabulary vocab term target expression japanese kanji"
# These may be words of the list themselves, so they count only beside another heading.
_WORDLIKE = "言葉 ことば 語 表記 漢字 日本語"
_READING = "読み 読み方 よみ よみかた ふりがな フリガナ かな ひらがな reading kana furigana"
_MEANING = "意味 いみ meaning english 英語 英訳 訳 definition translation"
_EXAMPLE = "例文 例 用例 文 れいぶん example examples sentence examplesentence"
_OTHER = "番号 no id 品詞 課 level レベル 備考 メモ lesson romaji ローマ字 notes note pos tags"
_KINDS = {
    heading: kind
    for kind, headings in (
        ("word", _PLAIN),
        ("wordlike", _WORDLIKE),
        ("reading", _READING),
        ("meaning", _MEANING),
        ("example", _EXAMPLE),
        ("other", _OTHER),
    )
    for heading in headings.split()
}
_WORD_HEADING = re.compile(".{0,10}(?:単語|語彙|言葉|ことば|words?|vocabulary)(?:漢字|表記|日本語|kanji)?")
_LANGUAGE = re.compile(".{2,8}語訳?")

_NUMBER = r"[\d一二三四五六七八九十]{1,3}"
_NUMBERS = rf"{_NUMBER}(?:[課章週回]?[-~〜・,、]第?{_NUMBER})?"
_UNIT = r"(?:lesson|unit|chapter|week) ?\d{1,3}"
LESSON = rf"(?:第 ?{_NUMBERS} ?[課章週回]|{_NUMBERS} ?課|だい ?{_NUMBER} ?か|{_UNIT}|\bn[1-5](?!\d))"
_TITLE = re.compile(
    r"(?i)(?:#|//|※).*"
    rf"|.*(?:{LESSON}[ :の]*|の|新しい|あたらしい ?)(?:単語|語彙|ことば|言葉|vocabulary|words)"
    r"|.*(?:単語|語彙|ことば|言葉|word|vocabulary)[ の]?(?:リスト|一覧|表|テスト|list).*"
)
_CLASS = re.compile(r"(?:\S{2}|[A-Z])(?:クラス|コース)|\d年\w{0,2}組|\d学期|\d{1,2}月\d{1,2}日|\d{4}[年/]")


@dataclass(frozen=True)
class Block:
    """A long list is often set in several blocks, side by side."""

    word: int
    reading: int | None
    meaning: int | None
    example: int | None
    unnamed: int | None  # a column that may hold meanings, under a heading in their own language


def is_title(text: str, is_first: bool = False) -> bool:
    """A first line needs less to be one: a class's name, or a lesson's number."""
    text = unicodedata.normalize("NFKC", text).strip()
    weakly = is_first and (_CLASS.search(text) or re.search(f"(?i){LESSON}", text))
    return len(text) < 100 and bool(_TITLE.fullmatch(text) or weakly)


def find(rows: list[tables.Row]) -> tuple[int, list[Block]] | None:
    """The header's place, and its blocks. Only titles stand above a header, and Japanese below it."""
    for position, row in enumerate(rows[:10]):
        if (blocks := _blocks(row)) and (below := rows[position + 1 : position + 21]):
            cells = [line.cell(blocks[0].word) or line.cell(blocks[0].reading) for line in below]
            if 2 * sum(bool(JAPANESE.search(cell)) for cell in cells) >= sum(map(bool, cells)) > 0:
                return position, blocks
        filled = list(filter(None, row.cells))
        following = max((len(line.cells) for line in rows[position + 1 : position + 11]), default=0)
        if not is_title(" ".join(filled), not position) and following < len(row.cells) + 1 + (
            len(filled) > 1
        ):
            return None
    return None


def _kind(cell: str) -> str:
    heading = tables.heading(re.sub(r"(?<=.)[(（].*|(?<=\D)\d+$", "", cell))
    if heading in _KINDS:
        return _KINDS[heading]
    return (
        "wordlike" if _WORD_HEADING.fullmatch(heading) else "meaning" if _LANGUAGE.fullmatch(heading) else ""
    )


def _blocks(row: tables.Row) -> list[Block]:
    kinds = list(map(_kind, row.cells))
    starts = [place for place, kind in enumerate(kinds) if kind == "word"]
    if not starts and set(kinds) & {"reading", "meaning", "example", "other"}:
        starts = [place for place, kind in enumerate(kinds) if kind == "wordlike"]
    # 単語 beside 漢字, or Word beside Kanji, is one block. A second one has the first one's heading.
    first = [tables.heading(row.cells[place])[:2] for place in starts]
    starts = [place for place, heading in zip(starts, first, strict=True) if heading == first[0]]

    def beside(kind: str, start: int) -> int | None:
        place = kinds.index(kind) + start - starts[0] if kind in kinds else len(kinds)
        return place if kinds[place : place + 1] == [kind] else None

    return [Block(n, *(beside(kind, n) for kind in ("reading", "meaning", "example", ""))) for n in starts]
