"""Furigana as text that a teacher can edit, in Aozora Bunko's notation.

`準備《じゅんび》` puts the reading over the kanji just before it; `｜` marks the start of any other base.
"""

import re

from lexicon.script import KANJI

_RUBY = re.compile(f"(?:｜([^｜《》]{{1,40}})|([{KANJI}]{{1,40}}))《([^｜《》]{{1,80}})》")
_KANJI = re.compile(f"[{KANJI}]+")


def segments(marked: str) -> list[tuple[str, str]]:
    """(text, reading) in order; the reading is empty where there is none."""
    if "《" not in marked:
        return [(marked, "")] if marked else []
    found = []
    position = 0
    for match in _RUBY.finditer(marked):
        found += [(marked[position : match.start()], ""), (match[1] or match[2], match[3])]
        position = match.end()
    found.append((marked[position:], ""))
    return [(text, reading) for text, reading in found if text]


def mark(pieces: list[tuple[str, str]]) -> str:
    """The inverse of `segments`."""
    marked = ""
    for text, reading in pieces:
        if not reading:
            marked += text
        elif _KANJI.fullmatch(text) and not _KANJI.match(marked[-1:]):
            marked += f"{text}《{reading}》"
        else:
            marked += f"｜{text}《{reading}》"
    return marked


def plain(marked: str) -> str:
    return _RUBY.sub(lambda match: match[1] or match[2], marked) if "《" in marked else marked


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
