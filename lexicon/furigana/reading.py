"""Reads a text. The tokenizer's readings stand unless the counters, JMdict or the context say otherwise."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sudachipy import Morpheme

from lexicon import ruby
from lexicon.furigana import compounds, numbers, singles
from lexicon.furigana.words import split
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import MAX_CHARACTERS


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
    return ruby.mark(_between(text, 0, len(text)))


def annotate_inside(before: str, text: str, after: str) -> str:
    """Only the middle of a short sentence, which is quicker. A reading that reaches out of it is lost."""
    start, whole = len(before), before + text + after
    return ruby.mark(_filled(whole, start, start + len(text), _read_span(whole, start, start + len(text))))


def pieces(words: list[Morpheme], index: int) -> list[tuple[str, str]]:
    """Of one word in its sentence. A reading that spans several words, as in ｜3日《みっか》, is left out."""
    surfaces = [word.surface() for word in words]
    start = sum(map(len, surfaces[:index]))
    return _between("".join(surfaces), start, start + len(surfaces[index]))


def reading_of(words: list[Morpheme], index: int) -> str:
    """The reading of a word in its sentence, or nothing where it has none of its own."""
    spoken = hiragana("".join(reading or text for text, reading in pieces(words, index)))
    return "" if kanji_in(spoken) else spoken


def rubies(text: str) -> Iterator[Ruby]:
    for offset in range(0, len(text), MAX_CHARACTERS):
        for found in _read(text[offset : offset + MAX_CHARACTERS]):
            yield found._replace(start=found.start + offset) if offset else found


def _between(text: str, start: int, end: int) -> list[tuple[str, str]]:
    return _filled(text, start, end, rubies(text))


def _filled(text: str, start: int, end: int, readings: Iterable[Ruby]) -> list[tuple[str, str]]:
    found = []
    for each in readings:
        if start <= each.start and each.end <= end:
            found += [(text[start : each.start], ""), (each.text, each.reading)]
            start = each.end
    return [piece for piece in (*found, (text[start:end], "")) if piece[0]]


@lru_cache(maxsize=256)
def _read(text: str) -> tuple[Ruby, ...]:
    return tuple(_read_span(text, 0, len(text)))


def _read_span(text: str, opens: int, closes: int) -> Iterator[Ruby]:
    """Those in the span, and perhaps others."""
    words = list(split(text))
    index = 0
    while index < len(words) and words[index].start < closes:
        step = numbers.read(text, words, index) or compounds.read(text, words, index)
        count, parts = step or (1, singles.read(text, words, index) if words[index].end > opens else [])
        start = words[index].start
        for base, reading, *others in parts:
            if reading:
                yield Ruby(start, base, reading, *others)
            start += len(base)
        index += count
