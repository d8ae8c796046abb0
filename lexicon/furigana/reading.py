"""Reads a text. The tokenizer's readings stand unless the counters, JMdict or the context say otherwise."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sudachipy import Morpheme

from lexicon import ruby
from lexicon.furigana import compounds, numbers, singles
from lexicon.furigana.words import split
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import MAX_CHARACTERS

_NOT_KANA = re.compile("[^ぁ-ゖァ-ヴー]")


class Ruby(NamedTuple):
    start: int
    text: str
    reading: str
    others: tuple[str, ...] = ()  # where the reading is a guess

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def annotate(text: str) -> str:
    """Add furigana to plain text."""
    return ruby.mark(_filled(text, 0, rubies(text)))


def completed(parts: Sequence[str]) -> list[str]:
    """Marked texts with readings for the kanji that have none, found in their joined text."""
    plain = list(map(ruby.plain, parts))
    found, starts = list(rubies("".join(plain))), accumulate(map(len, plain), initial=0)
    return [_completed(part, start, found) for part, start in zip(parts, starts, strict=False)]


def completed_inside(before: str, word: str, after: str) -> str:
    """The middle one of `completed`, for a short sentence. This is quicker."""
    if not _NOT_KANA.search(word):
        return word
    before, plain, after = map(ruby.plain, (before, word, after))
    found = _read_span(before + plain + after, len(before), len(before + plain))
    return _completed(word, len(before), list(found))


def _completed(marked: str, start: int, readings: list[Ruby]) -> str:
    found = []
    for text, reading in ruby.segments(marked):
        found += [(text, reading)] if reading else _filled(text, start, readings)
        start += len(text)
    return ruby.mark(found)


def pieces(words: list[Morpheme], index: int) -> list[tuple[str, str]]:
    """Of one word in its sentence. A reading that spans several words, as in ｜3日《みっか》, is left out."""
    surfaces = [word.surface() for word in words]
    start = sum(map(len, surfaces[:index]))
    return _filled(surfaces[index], start, rubies("".join(surfaces)))


def reading_of(words: list[Morpheme], index: int) -> str:
    """The reading of a word in its sentence, or nothing where it has none of its own."""
    spoken = hiragana("".join(reading or text for text, reading in pieces(words, index)))
    return "" if kanji_in(spoken) else spoken


def rubies(text: str) -> Iterator[Ruby]:
    if not _NOT_KANA.search(text):
        return
    for offset in range(0, len(text), MAX_CHARACTERS):
        for found in _read(text[offset : offset + MAX_CHARACTERS]):
            yield found._replace(start=found.start + offset) if offset else found


def _filled(text: str, start: int, readings: Iterable[Ruby]) -> list[tuple[str, str]]:
    """A text that begins at `start`, with the readings that lie wholly inside it."""
    found, done = [], 0
    for opens, base, reading, _ in readings:
        opens -= start
        if done <= opens <= len(text) - len(base) and ruby.can_mark(base, reading):
            if done < opens:
                found.append((text[done:opens], ""))
            found.append((base, reading))
            done = opens + len(base)
    return [*found, (text[done:], "")] if done < len(text) else found


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[Ruby, ...]:
    return tuple(_read_span(text, 0, len(text)))


def _read_span(text: str, opens: int, closes: int) -> Iterator[Ruby]:
    """Those in the span, and perhaps others."""
    words, unread = split(text), 0
    for index, word in enumerate(words):
        if word.start >= closes:
            return
        if index < unread:
            continue
        if step := numbers.read(text, words, index) or compounds.read(text, words, index):
            unread, parts = index + step[0], step[1]
        elif word.has_kanji and word.end > opens:
            parts = singles.read(text, words, index)
        else:
            continue
        start = word.start
        for base, reading, *others in parts:
            if reading:
                yield Ruby(start, base, reading, *others)
            start += len(base)
