"""Text to token ids: Sudachi's normalised forms in mode C, without punctuation or white space."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from sudachipy import Morpheme
from sudachipy.errors import SudachiError

from lexicon import sudachi

END_OF_LINE = 0
# A line is analysed at once, and gensim reads at most 10,000 tokens of it.
LINE_CHARACTERS = 2_000
_NOT_WORDS = ("補助記号", "空白")
# Ids from here up stand for a kind of unknown word, or for a joined number, and not for one word.
_FIRST_UNKNOWN_ID = 0xF000_0000
_SKIPPED, _NEW = -1, -2


class Encoder:
    """Numbers the words in the order in which it meets them. It serves one thread."""

    def __init__(self) -> None:
        dictionary = sudachi.dictionary()
        self._tokenizer = dictionary.tokenizer(mode="C", fields={"pos", "normalized_form"})
        self._is_no_word = dictionary.pos_matcher(lambda pos: pos[0] in _NOT_WORDS)
        self._by_entry: dict[int, int] = {}
        self.words = {"\n": END_OF_LINE}

    def encode(self, text: str) -> NDArray[np.uint32]:
        """Each line's ids, followed by END_OF_LINE. A line with no word leaves nothing."""
        found: list[int] = [END_OF_LINE]
        for line in _short_lines(text):
            found += self._encode_line(line)
            found.append(END_OF_LINE)
        ids = np.fromiter(found, np.int32, len(found))
        ids = ids[ids != _SKIPPED].astype(np.uint32)
        return ids[1:][(ids[1:] != END_OF_LINE) | (ids[:-1] != END_OF_LINE)]

    def _encode_line(self, line: str) -> list[int]:
        try:
            morphemes = self._tokenizer.tokenize(line)
        except SudachiError:
            # Normalising makes a few characters many times longer, and Sudachi limits that length too.
            half = len(line) // 2
            return self._encode_line(line[:half]) + self._encode_line(line[half:]) if half else []
        # This is where an import's time goes. A word met before costs no Python bytecode and no string.
        found = list(map(self._by_entry.get, map(Morpheme.word_id, morphemes), repeat(_NEW)))
        place = 0
        for _ in range(found.count(_NEW)):
            place = found.index(_NEW, place)
            found[place] = self._learn(morphemes[place])
        return found

    def _learn(self, morpheme: Morpheme) -> int:
        entry = morpheme.word_id()
        if entry in self._by_entry:
            return self._by_entry[entry]
        # A few names have a space in their normalised form.
        key = "" if self._is_no_word(morpheme) else "".join(morpheme.normalized_form().split())
        is_word = key.isprintable() and any(map(str.isalnum, key))
        word = self.words.setdefault(key, len(self.words)) if is_word else _SKIPPED
        if entry < _FIRST_UNKNOWN_ID:
            self._by_entry[entry] = word
        return word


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
