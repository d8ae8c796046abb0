"""A sense's sentence and the options for its slot, as a grade prints them and the dictionaries know them.

Working that out is most of the time that a synonym question takes, so `frames.tsv` has it for each sense at
its own level. recipes/wordbook/frames.py writes that file with this class.
"""

import json
import re
import zlib
from functools import cached_property
from pathlib import Path

from common.sorted_lines import SortedLines
from lexicon import ruby, spelling
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.sudachi import analyse
from lexicon.wordbook import WordSense
from quizgen.maker.evidence.similarity import content_words, keys_of
from quizgen.maker.sentences import written
from quizgen.maker.words.glossing import entry_behind

FILE = SortedLines(Path(__file__).with_name("frames.tsv"))
_TURNING = ("ない", "無い", "ず", "ぬ", "れる", "られる", "せる", "させる")


def underlines_more(sense: WordSense) -> bool:
    """Than its word: another one, or a negative, passive or causative. Its keys then do not mean the word."""

    def size(text: str) -> int:
        words = analyse(text)
        return len(content_words(words)) + sum(word.normalized_form() in _TURNING for word in words)

    return size(re.split("[【】]", ruby.plain(sense.sentence))[1]) > size(sense.spelling)


class Frame:
    """An option is named by its text in the wordbook. Nothing is worked out before it is asked for."""

    def __init__(self, sense: WordSense, grade: int, lexicon: Lexicon) -> None:
        self._sense, self._grade, self._lexicon = sense, min(grade, spelling.N2), lexicon
        self._stem: written.Parts | None = None
        self._marked: dict[str, str] = {}
        self._entries: dict[str, int] = {}
        self._keys: dict[str, list[str]] = {}

    @classmethod
    def of(cls, sense: WordSense, grade: int, lexicon: Lexicon) -> "Frame":
        """With what the file has of it."""
        frame = cls(sense, grade, lexicon)
        if row := FILE.get(frame.name):
            (before, word, after), frame.is_wide, (own, *keys), *options = json.loads(row)
            frame._stem, frame._keys[own] = (before, word, after), keys
            for text, marked, entry, *keys in options:
                frame._marked[text], frame._entries[text], frame._keys[text] = marked, entry, keys
        return frame

    def row(self) -> str:
        options = (
            [text, self.marked(text), self._number(text), *self.keys(text)]
            for text in self._sense.same + self._sense.other
        )
        own = (self._lexicon.entry(self._sense.id) or self._sense).spelling
        row = [self.stem, self.is_wide, [own, *self.keys(own)], *options]
        return json.dumps(row, ensure_ascii=False, separators=(",", ":"))

    @property
    def name(self) -> str:
        """It changes with the sentence, so a row is never used for another."""
        sense = self._sense
        checksum = zlib.crc32(f"{sense.spelling} {sense.reading} {sense.sentence}".encode())
        return f"{sense.name} {self._grade} {checksum:08x}"

    @cached_property
    def is_wide(self) -> bool:
        return underlines_more(self._sense)

    @cached_property
    def _parts(self) -> written.Parts:
        return written.parts_of(self._sense.sentence, self._sense)

    @property
    def stem(self) -> written.Parts:
        self._stem = self._stem or written.printed(self._parts, self._grade, self._sense.spelling)
        return self._stem

    def marked(self, text: str) -> str:
        if text not in self._marked:
            before, _, after = self._parts
            self._marked[text] = written.printed_inside((before, text, after), self._grade)
        return self._marked[text]

    def shown(self, text: str) -> str:
        """`marked` without its furigana."""
        quickly = text not in self._marked and written.shown_inside(text, self._grade)
        return quickly or ruby.plain(self.marked(text))

    def _number(self, text: str) -> int:
        if text not in self._entries:
            entry = entry_behind(text, self.marked(text), self._lexicon)
            self._entries[text] = entry.id if entry else 0
        return self._entries[text]

    def entry(self, text: str) -> Entry | None:
        return self._lexicon.entry(number) if (number := self._number(text)) else None

    def keys(self, text: str) -> list[str]:
        """Of an option, or of the entry's own spelling."""
        return self._keys.get(text) or keys_of(ruby.plain(text))
