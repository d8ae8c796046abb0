"""Text to token ids: Sudachi's normalised forms in mode C, without punctuation or white space."""

from array import array
from collections.abc import Iterator

from sudachipy import Morpheme
from sudachipy.errors import SudachiError

from lexicon import sudachi

END_OF_LINE = 0
# A line is analysed at once, and gensim reads at most 10,000 tokens of it.
LINE_CHARACTERS = 2_000
_NOT_WORDS = ("補助記号", "空白")
# Ids from here up stand for a kind of unknown word, or for a joined number, and not for one word.
_FIRST_UNKNOWN_ID = 0xF000_0000
_SKIPPED = -1


class Encoder:
    """Numbers the words in the order in which it meets them. It serves one thread."""

    def __init__(self) -> None:
        dictionary = sudachi.dictionary()
        self._tokenizer = dictionary.tokenizer(mode="C", fields={"pos", "normalized_form"})
        self._is_no_word = dictionary.pos_matcher(lambda pos: pos[0] in _NOT_WORDS)
        self._by_entry: dict[int, int] = {}
        self.words = {"\n": END_OF_LINE}

    def encode(self, text: str) -> "array[int]":
        """Each line's ids, followed by END_OF_LINE. A line with no word leaves nothing."""
        ids = array("I")
        for line in _short_lines(text):
            self._encode_line(line, ids)
        return ids

    def _encode_line(self, line: str, ids: "array[int]") -> None:
        try:
            morphemes = self._tokenizer.tokenize(line)
        except SudachiError:
            # Normalising makes a few characters many times longer, and Sudachi limits that length too.
            if len(line) > 1:
                self._encode_line(line[: len(line) // 2], ids)
                self._encode_line(line[len(line) // 2 :], ids)
            return
        known, learn = self._by_entry.get, self._learn
        found = [known(morpheme.word_id()) or learn(morpheme) for morpheme in morphemes]
        if words := [word for word in found if word != _SKIPPED]:
            ids.extend(words)
            ids.append(END_OF_LINE)

    def _learn(self, morpheme: Morpheme) -> int:
        # A few names have a space in their normalised form.
        key = "" if self._is_no_word(morpheme) else "".join(morpheme.normalized_form().split())
        is_word = key.isprintable() and any(map(str.isalnum, key))
        word = self.words.setdefault(key, len(self.words)) if is_word else _SKIPPED
        if (entry := morpheme.word_id()) < _FIRST_UNKNOWN_ID:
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
