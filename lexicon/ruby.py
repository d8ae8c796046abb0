"""Furigana as text that a teacher can edit, in Aozora Bunko's notation.

`準備《じゅんび》` puts the reading over the kanji just before it; `｜` marks the start of any other base.
"""

import re

from lexicon.script import KANJI

MAX_BASE, MAX_READING = 40, 80
_RUBY = re.compile(
    f"(?:｜([^｜《》]{{1,{MAX_BASE}}})|([{KANJI}]{{1,{MAX_BASE}}}))《([^｜《》]{{1,{MAX_READING}}})》"
)
_KANJI = re.compile(f"[{KANJI}]+")


def segments(marked: str) -> list[tuple[str, str]]:
    """(text, reading) in order; the reading is empty where there is none."""
    if "《" not in marked:
        return [(marked, "")] if marked else []
    found = []
    position = 0
    for match in _RUBY.finditer(marked):
        if position < match.start():
            found.append((marked[position : match.start()], ""))
        found.append((match[1] or match[2], match[3]))
        position = match.end()
    return [*found, (marked[position:], "")] if position < len(marked) else found


def can_mark(text: str, reading: str) -> bool:
    return len(text) <= MAX_BASE and len(reading) <= MAX_READING


def mark(pieces: list[tuple[str, str]]) -> str:
    """The inverse of `segments`."""
    marked, has_bar = "", False
    for text, reading in pieces:
        if not reading:
            marked += text
            has_bar = has_bar or "｜" in text
        # A ｜ of the text's own must not be taken for the start of this base.
        elif _KANJI.fullmatch(text) and not _KANJI.match(marked[-1:]) and not has_bar:
            marked += f"{text}《{reading}》"
        else:
            marked += f"｜{text}《{reading}》"
    return marked


def plain(marked: str) -> str:
    if "《" not in marked:
        return marked
    parts = _RUBY.split(marked)
    del parts[3::4]
    return "".join(filter(None, parts))


def by_start(*parts: str) -> dict[int, tuple[str, str]]:
    """Each piece by where it starts in the plain text. Text without a reading comes a character at a time."""
    found = {}
    start = 0
    for text, reading in (piece for part in parts for piece in segments(part)):
        for base in [text] if reading else text:
            found[start] = (base, reading)
            start += len(base)
    return found


def spoken(marked: str) -> str:
    return "".join(reading or text for text, reading in segments(marked))


def join(*parts: str) -> str:
    """Plain joining would let a reading spread over kanji that end the part before it."""
    return mark([piece for part in parts for piece in segments(part)])
