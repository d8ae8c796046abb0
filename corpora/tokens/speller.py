"""Token ids back to text. Bytes are copied in arrays, over twice as fast as joining the words in Python."""

import numpy as np

from corpora.arrays import Ints, ranges

# Every byte has a position of eight bytes, and so few of them stay in the processor's cache.
LINES_AT_ONCE = 200


class Speller:
    """`words` has one word a line, for the ids from 1."""

    def __init__(self, words: bytes) -> None:
        self._bytes = np.frombuffer(words.replace(b"\n", b" ") + b" ", np.uint8)
        self._ends = np.append(0, np.flatnonzero(self._bytes == ord(" ")) + 1)
        self._starts = np.append(0, self._ends[:-1])

    def text(self, ids: Ints) -> bytes:
        """Takes whole lines, each of at least one word and then 0."""
        cuts = np.flatnonzero(ids == 0)[LINES_AT_ONCE::LINES_AT_ONCE] + 1
        return b"".join(map(self._lines, np.split(ids, cuts)))

    def _lines(self, ids: Ints) -> bytes:
        starts, ends = self._starts.take(ids), self._ends.take(ids)
        text = self._bytes.take(ranges(starts, ends))
        # Id 0 copies nothing; the space before it becomes the line break.
        text[np.cumsum(ends - starts)[ids == 0] - 1] = ord("\n")
        return text.tobytes()
