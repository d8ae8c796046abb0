"""Text to token ids: Sudachi's normalised forms in mode C, without punctuation or white space.

This is where an import's time goes. Sudachi is faster when it loads no forms, so only its entries' ids are
collected, and they become words all at once at the end.
"""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sudachipy import Morpheme
from sudachipy.errors import SudachiError

from corpora.arrays import Ints
from corpora.tokens import entries
from lexicon import sudachi

# A line is analysed at once, and gensim reads at most 10,000 tokens of it.
LINE_CHARACTERS = 2_000

# From here up, Sudachi's ids stand for a kind of unknown word or for a number. We put ids of our own there.
_FIRST_UNKNOWN = 0xF000_0000
_END_OF_LINE = 0xFFFF_FFFF
_SKIPPED = -1
# Sudachi needs the forms to join 1,200 or 3.14 into one number.
_SEPARATED_NUMBER = re.compile(r"[,.，．](?<=[\d〇一二三四五六七八九十百千万億兆].)")


@dataclass
class Encoded:
    words: list[str]
    ids: Ints
    """Places in `words` from 1, with 0 after each line. A line with no word leaves nothing."""
    ends: Ints
    """Where each text ends in `ids`."""
    tokens: Ints
    """How many words each text has."""


class Encoder:
    """Takes a shard's texts, on one thread. `forms` is the folder that `entries.prepare` gave."""

    def __init__(self, forms: Path) -> None:
        dictionary = sudachi.dictionary()
        self._forms = forms
        self._quick = dictionary.tokenizer(mode="C", fields={"pos"})
        self._with_forms = dictionary.tokenizer(mode="C", fields={"pos", "normalized_form"})
        self._is_no_word = dictionary.pos_matcher(entries.NO_WORDS)
        self._is_number = dictionary.pos_matcher([("名詞", "数詞")])
        self._unknown_ids: dict[tuple[int, str], int] = {}
        self._unknown_forms: list[str] = []
        self._entries = array("I")
        self._ends: list[int] = []

    def add(self, text: str) -> None:
        for line in _short_lines(text):
            self._add_line(line)
        self._ends.append(len(self._entries))

    def _add_line(self, line: str) -> None:
        try:
            morphemes = (self._with_forms if _has_separated_number(line) else self._quick).tokenize(line)
        except SudachiError:
            # Normalising makes a few characters many times longer, and Sudachi limits that length too.
            if half := len(line) // 2:
                self._add_line(line[:half])
                self._add_line(line[half:])
            return
        self._entries.fromlist(
            [
                id_ if (id_ := word.word_id()) < _FIRST_UNKNOWN else self._unknown(id_, word)
                for word in morphemes
            ]
        )
        self._entries.append(_END_OF_LINE)

    def _unknown(self, kind: int, word: Morpheme) -> int:
        key = (kind, word.surface())
        if key not in self._unknown_ids:
            self._unknown_ids[key] = _FIRST_UNKNOWN + len(self._unknown_forms)
            # A number's form is worked out from its digits' forms, which the quick tokenizer lacks.
            parts = self._with_forms.tokenize(word.surface()) if self._is_number(word) else [word]
            form = "" if self._is_no_word(word) else "".join(part.normalized_form() for part in parts)
            self._unknown_forms.append(form)
        return self._unknown_ids[key]

    def finish(self) -> Encoded:
        distinct, places = np.unique(self._entries, return_inverse=True)
        forms = entries.forms(self._forms, distinct[distinct < _FIRST_UNKNOWN]) + self._unknown_forms
        words: dict[str, int] = {}
        numbers = [
            words.setdefault(key, len(words) + 1) if key else _SKIPPED for key in map(_normal_form, forms)
        ]
        ids = np.array([*numbers, 0], np.int32)[places]

        kept = np.flatnonzero(ids != _SKIPPED)
        is_word = ids[kept] != 0
        kept = kept[is_word | np.append(False, is_word)[:-1]]
        ids, ends = ids[kept].astype(np.min_scalar_type(len(words))), np.searchsorted(kept, self._ends)
        lines = np.searchsorted(np.flatnonzero(ids == 0), ends)
        return Encoded(list(words), ids, ends, np.diff(ends - lines, prepend=0))


def _has_separated_number(line: str) -> bool:
    # Few lines have a separator, and `in` finds that out many times as fast as the pattern.
    has_separator = "," in line or "." in line or "，" in line or "．" in line
    return has_separator and bool(_SEPARATED_NUMBER.search(line))


def _normal_form(form: str) -> str:
    if form.isalnum():
        return form
    # A few names have a space in their normalised form.
    key = "".join(form.split())
    return key if key.isprintable() and any(map(str.isalnum, key)) else ""


def _short_lines(text: str) -> Iterator[str]:
    for line in text.splitlines():
        start = 0
        while len(line) - start > LINE_CHARACTERS:
            end = start + LINE_CHARACTERS
            breaks = (line.rfind(mark, start, end) + 1 for mark in "。、 ")
            end = next(filter(None, breaks), end)
            yield line[start:end]
            start = end
        if line:
            yield line[start:]
