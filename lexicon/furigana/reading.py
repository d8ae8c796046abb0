"""Reads a text. The tokenizer's readings stand unless the counters, JMdict or the context say otherwise."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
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
    return _completed(parts, 0, rubies("".join(map(ruby.plain, parts))))


def completed_inside(before: str, word: str, after: str) -> str:
    """The middle one of `completed`, for a short sentence. This is quicker."""
    if not _NOT_KANA.search(word):
        return word
    before, plain, after = map(ruby.plain, (before, word, after))
    found = _read_span(before + plain + after, len(before), len(before + plain))
    return _completed([word], len(before), found)[0]


def _completed(parts: Sequence[str], start: int, guessed: Iterable[Ruby]) -> list[str]:
    readings = list(guessed)
    placed: list[list[Ruby]] = [[] for _ in parts]
    for part, own in zip(parts, placed, strict=True):
        for text, reading in ruby.segments(part):
            own.append(Ruby(start, text, reading))
            start += len(text)
            if reading:
                readings = [_beside(own[-1], one) for one in readings]

    def read(piece: Ruby) -> list[tuple[str, str]]:
        return [(piece.text, piece.reading)] if piece.reading else _filled(piece.text, piece.start, readings)

    return [ruby.mark([one for piece in own for one in read(piece)]) for own in placed]


def _beside(given: Ruby, whole: Ruby) -> Ruby:
    """What is left of a word that begins or ends with a reading that was given: 的 after 徹底《てってい》."""
    size, sounds = len(given.text), len(given.reading)
    if len(whole.text) > size and len(whole.reading) > sounds:
        if whole.start == given.start and whole.reading.startswith(given.reading):
            return Ruby(given.end, whole.text[size:], whole.reading[sounds:])
        if whole.end == given.end and whole.reading.endswith(given.reading):
            return Ruby(whole.start, whole.text[:-size], whole.reading[:-sounds])
    return whole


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
