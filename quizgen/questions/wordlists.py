"""The words of a teacher's list, without its title, header, numbers and glosses.

A reading that the list gives stays with its word, as `準備（じゅんび）`.
"""

import re
import unicodedata
from collections.abc import Iterator

from jobs import tables
from jobs.errors import UserError
from lexicon.script import KANJI, hiragana, kanji_in
from lexicon.sudachi import analyse, dictionary

MAX_WORDS = 10_000
MAX_CHARACTERS = 1_000_000
# Anything longer is a sentence or a definition.
_WORD_LENGTH = 20

_PLAIN_HEADINGS = ["単語", "語彙", "見出し語", "見出し", "語句", "新出語", "新出単語", "新出語彙", "たんご"]
_PLAIN_HEADINGS += [
    "word",
    "words",
    "vocabulary",
    "vocab",
    "term",
    "target",
    "expression",
    "japanese",
    "kanji",
]
# These may be words of the list themselves, so they count only beside another heading.
_WORDLIKE_HEADINGS = ["言葉", "ことば", "語", "表記", "漢字", "日本語"]
_HEADINGS = {
    "word": _PLAIN_HEADINGS + _WORDLIKE_HEADINGS,
    "reading": [
        "読み",
        "読み方",
        "よみ",
        "よみかた",
        "ふりがな",
        "フリガナ",
        "かな",
        "ひらがな",
        "kana",
        "furigana",
    ],
    "other": [
        "番号",
        "no",
        "id",
        "意味",
        "いみ",
        "meaning",
        "english",
        "英語",
        "訳",
        "品詞",
        "例文",
        "課",
        "level",
    ],
}

_WORD_HEADING = re.compile(".{0,10}(?:単語|語彙|言葉|ことば|words?|vocabulary)(?:漢字|表記|日本語|kanji)?")

_KANA = "ぁ-ゖァ-ヺー"
_JAPANESE = re.compile(f"[{KANJI}{_KANA}]")
_NUMBER = r"[\d一二三四五六七八九十]{1,3}"
_LESSON = rf"(?:第{_NUMBER}[課章週回]|{_NUMBER}課|(?:lesson|unit|chapter) ?\d{{1,3}}|\bn[1-5])"
_TITLE = re.compile(
    rf"(?i)(?:#|//|※).*|.*(?:{_LESSON}[ :の]*|の)(?:単語|語彙|ことば|言葉|vocabulary|words)"
    r"|.*(?:単語|語彙|ことば|言葉|word|vocabulary)[ の]?(?:リスト|一覧|表|テスト|list).*"
)
_LABEL = re.compile(rf"(?i){_LESSON}|[名動副]詞|[いなイナ]?形容動?詞|[\W\d_]*")
_BRACKETS = re.compile(r"\s?[(\[【《〔<]([^(\[【《〔<)\]】》〕>]{0,60})[)\]】》〕>]")
_SEPARATORS = re.compile(r"[\s,、;/|・:=→⇒。]+")


def read(data: bytes, name: str) -> list[str]:
    sheets = tables.sheets(data, name)
    if sum(len(cell) for rows in sheets for row in rows for cell in row.cells) > MAX_CHARACTERS:
        raise _too_long(name)
    headed = [column for rows in sheets if (column := _under_header(rows)) is not None]
    lines = headed or [[row.cells for row in rows] for rows in sheets]
    words: dict[str, None] = {}
    for text in dict.fromkeys("\t".join(cells).strip() for sheet in lines for cells in sheet):
        for word in _words_of(text):
            words[word] = None
            if len(words) > MAX_WORDS:
                raise _too_long(name)
    if not any(map(_JAPANESE.search, words)):
        raise UserError("%(file)s has no Japanese words. Put one word on each line.", file=name)
    return list(words)


def _too_long(name: str) -> UserError:
    return UserError("%(file)s is too long. A list may have %(limit)s words.", file=name, limit=MAX_WORDS)


def _under_header(rows: list[tables.Row]) -> list[list[str]] | None:
    """The word column's cells, if there is a header."""
    for position, row in enumerate(rows[:10]):
        found = tables.columns(row, _HEADINGS)
        others = [place for place in range(len(row.cells)) if place not in found.values()]
        named = [place for place in others if _WORD_HEADING.fullmatch(tables.heading(row.cells[place]))]
        if found and named:
            found.setdefault("word", named[0])
        if "word" in found and len(found) > 1 and len(rows) > position + 1:
            break
        if "word" in found and tables.heading(row.cell(found["word"])) in _PLAIN_HEADINGS:
            titles_above = all(_TITLE.fullmatch(" ".join(above.cells).strip()) for above in rows[:position])
            if titles_above and len(rows) > position + 1:
                break
    else:
        return None
    # A long list is often set in several blocks, side by side.
    heading = row.cell(found["word"])
    shifts = [place - found["word"] for place, cell in enumerate(row.cells) if cell == heading]
    lines = []
    for shift in shifts:
        for below in rows[position + 1 :]:
            word = below.cell(found["word"] + shift)
            reading = below.cell(found["reading"] + shift) if "reading" in found else ""
            if below.cells != row.cells:
                lines.append([f"{word}({reading})" if kanji_in(word) and reading else word or reading])
    return lines


def _words_of(row: str) -> Iterator[str]:
    for line in row.splitlines():
        line = unicodedata.normalize("NFKC", re.sub("[①-⑳㉑-㉟❶-❿]|[*`]", " ", line)).strip()
        if len(line) < 100 and _TITLE.fullmatch(line):
            continue
        tokens = [token for token in _tokens(line) if not _LABEL.fullmatch(token)]
        japanese = [token for token in tokens if _JAPANESE.search(token)]
        if japanese:
            yield from _with_readings(
                japanese[:1] + [token for token in japanese[1:] if not _is_phrase(token)]
            )
        elif tokens:
            # Passed on, so that the teacher hears that it was left out.
            yield " ".join(tokens)[:_WORD_LENGTH].strip()


def _tokens(line: str) -> list[str]:
    def keep_japanese_word(match: re.Match[str]) -> str:
        is_word = re.fullmatch(f"[{KANJI}{_KANA}]+", match[1].strip())
        return f"({match[1].strip()})" if is_word and match[1] not in ("する", "な", "に", "の", "と") else ""

    line = _BRACKETS.sub(keep_japanese_word, re.sub(f"(?i){_LESSON}:?", " ", line))
    # What follows a colon explains the word before it.
    lines = []
    for cell in line.split("\t"):
        before, *after = re.split("[:=→⇒…]|[.]{3}| - ", cell, maxsplit=1)
        is_word = _JAPANESE.search(before) and not _LABEL.fullmatch(before.strip())
        lines.append(before if is_word else " ".join([before, *after]))
    return [_bare(token) for token in _SEPARATORS.split(" ".join(lines))]


def _bare(token: str) -> str:
    token = re.sub(r"^[^\w(]*(?:\d+[^\w(]+)?", "", token[: 4 * _WORD_LENGTH]).rstrip(".!?~〜\"'」』*-")
    if opening := _BRACKETS.match(token):
        rest = token[opening.end() :]
        return rest if rest and opening[1] not in ("お", "ご") else opening[1] + rest
    return token.strip("()") if not _BRACKETS.search(token) else token


def _is_phrase(token: str) -> bool:
    parts = [morpheme.part_of_speech() for morpheme in analyse(_BRACKETS.sub("", token))]
    return len(parts) > 3 or (len(parts) == 3 and parts[-1][0] == "名詞" and parts[1][0] != "助詞")


def _with_readings(tokens: list[str]) -> Iterator[str]:
    words: list[tuple[str, str]] = []
    for word, reading in map(_split_reading, tokens):
        previous = words[-1][0] if words else ""
        if _reads(previous, word):
            words[-1] = (previous, word)
        elif _reads(word, previous):
            words[-1] = (word, previous)
        else:
            words.append((word, reading))
    return (f"{word}（{hiragana(reading)}）" if reading else word for word, reading in words if word)


def _split_reading(token: str) -> tuple[str, str]:
    word = _BRACKETS.sub("", token)
    notes = _BRACKETS.findall(token)
    if notes and _reads(notes[0], word):
        return notes[0], word
    # 食(た)べ物(もの) is read piece by piece.
    pieced = re.sub(f"[{KANJI}]+\\(([{_KANA}]+)\\)", r"\1", token)
    for reading in (pieced, *notes):
        if _reads(word, reading):
            return word, reading
    return word, ""


def _reads(word: str, reading: str) -> bool:
    if not (kanji_in(word) and re.fullmatch(f"[{_KANA}]+", reading)):
        return False
    known = [morpheme.reading_form() for morpheme in dictionary().lookup(word)]
    known.append("".join(morpheme.reading_form() for morpheme in analyse(word)))
    return hiragana(reading) in map(hiragana, known)
