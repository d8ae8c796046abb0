"""The readings in a marked text that are only a guess."""

import re
from typing import NamedTuple

from lexicon import ruby
from lexicon.furigana.reading import rubies


class Doubt(NamedTuple):
    start: int  # in the plain text
    text: str
    reading: str
    others: tuple[str, ...]
    ending: str  # the kana that follow, by which a reader knows the word


def doubts(marked: str) -> list[Doubt]:
    """A reading other than our guess was somebody's choice, and is not in doubt."""
    plain, shown = ruby.plain(marked), ruby.by_start(marked)
    return [
        Doubt(*guess, re.split("[^ぁ-ゖ]", plain[guess.end : guess.end + 2])[0])
        for guess in rubies(plain)
        if guess.others and shown.get(guess.start) == (guess.text, guess.reading)
    ]


def corrected(marked: str, start: int, reading: str) -> str:
    """With another reading over the kanji that begin at `start` in the plain text."""
    return ruby.mark(
        [(text, reading if at == start else old) for at, (text, old) in ruby.by_start(marked).items()]
    )
