"""The wordbook: our own model-written dictionary of senses, in `data/wordbook/`.

A sense is a block of lines. Sentences are in ordinary spelling, with the word between 【 and 】, and every
option is inflected to stand in its place. A reading in 《》 overrules the tokenizer's.
"""

import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from common.sorted_lines import SortedLines
from lexicon.script import hiragana

FOLDER = Path(__file__).parent / "data" / "wordbook"
# Entries of the same form, whose cloze has a prefix, a suffix or half a compound verb between 【 and 】.
FORMATIONS = FOLDER.with_name("formations.txt")
# What each option means that is no word of the dictionary.
PHRASES = SortedLines(FOLDER.with_name("phrases.tsv"))
CREDIT = "quizgen wordbook (model-written)"
SEPARATOR = " / "
_ROWS = {
    f"{number:02}-{name}": first
    for number, (name, first) in enumerate(
        zip(("a", "ka", "sa", "ta", "na", "ha", "ma", "ya", "ra", "wa"), "ぁかさたなはまゃらゎ", strict=True),
        1,
    )
}
_NAME = re.compile(rb"\n(\d+)\.(\d+) ")
_TEXTS = ("meaning", "sentence", "english", "cloze", "translation")
_LISTS = ("same", "other", "misfits", "anywhere", "misused")
_ORDER = (*_TEXTS[:3], "same", "anywhere", "other", "cloze", "translation", "misfits", "misused")


@dataclass(frozen=True, slots=True)
class WordSense:
    id: int  # JMdict's sequence number
    number: int  # 1 for the sense to learn first
    spelling: str
    reading: str
    level: str
    meaning: str
    sentence: str
    english: str
    same: tuple[str, ...]  # mean the same in the sentence
    other: tuple[str, ...]  # fit the sentence, and mean something else
    cloze: str  # a sentence in which only this word fits
    misfits: tuple[str, ...]  # related words that are wrong in it
    anywhere: tuple[str, ...] = ()  # those of `same` that would do for this sense in nearly any sentence
    translation: str = ""  # of the cloze
    # Misfits that make the cloze wrong Japanese, each after the name of its own sense: `1281490.1 荒れて`.
    misused: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.id}.{self.number}"


def parse(text: str) -> Iterator[WordSense]:
    for block in filter(str.strip, text.split("\n\n")):
        head, *lines = block.strip().splitlines()
        name, spelling, reading, level = head.split()
        entry, number = map(int, name.split("."))
        fields = dict(line.split(": ", 1) for line in lines)
        given: dict[str, Any] = {field: fields.get(field, "") for field in _TEXTS}
        given |= {field: tuple(filter(None, fields.get(field, "").split(SEPARATOR))) for field in _LISTS}
        yield WordSense(entry, number, spelling, reading, level, **given)


def unparse(senses: Iterable[WordSense]) -> str:
    """Sorted by reading."""
    blocks = []
    for sense in sorted(senses, key=lambda sense: (hiragana(sense.reading), sense.id, sense.number)):
        lines = [f"{sense.name} {sense.spelling} {sense.reading} {sense.level}"]
        for field in _ORDER:
            if value := getattr(sense, field):
                lines.append(f"{field}: {SEPARATOR.join(value) if field in _LISTS else value}")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def read(folder: Path = FOLDER) -> list[WordSense]:
    return [sense for path in sorted(folder.glob("*.txt")) for sense in parse(path.read_text("utf-8"))]


def write(senses: Iterable[WordSense], folder: Path = FOLDER) -> None:
    """A file for each row of the syllabary."""
    rows = defaultdict(list)
    for sense in senses:
        rows[max(name for name, first in _ROWS.items() if first <= hiragana(sense.reading))].append(sense)
    for name, row in rows.items():
        (folder / f"{name}.txt").write_text(unparse(row), "utf-8")


class Head(NamedTuple):
    """A sense's first line."""

    id: int
    number: int
    spelling: str
    reading: str
    level: str


class Senses(Mapping[int, Sequence[WordSense]]):
    """By entry, the one to learn first coming first. A block is parsed only when it is asked for."""

    def __init__(self, text: bytes, by_number: bool) -> None:
        self._text = b"\n" + text
        self._starts: dict[int, list[int]] = {}
        heads = ((int(one[1]), int(one[2]), one.start(1)) for one in _NAME.finditer(self._text))
        for entry, _, start in sorted(heads) if by_number else heads:
            self._starts.setdefault(entry, []).append(start)
        self._parsed = lru_cache(maxsize=2048)(self._parse)

    def _until(self, mark: bytes, start: int) -> str:
        end = self._text.find(mark, start)
        return self._text[start : end if end >= 0 else None].decode()

    def _parse(self, entry: int) -> list[WordSense]:
        return [sense for start in self._starts[entry] for sense in parse(self._until(b"\n\n", start))]

    def __getitem__(self, entry: int) -> Sequence[WordSense]:
        return self._parsed(entry)

    def __contains__(self, entry: object) -> bool:
        return entry in self._starts

    def __iter__(self) -> Iterator[int]:
        return iter(self._starts)

    def __len__(self) -> int:
        return len(self._starts)

    def heads(self) -> Iterator[Head]:
        """Of every sense, in order. This is far quicker than parsing them."""
        for entry, starts in self._starts.items():
            for start in starts:
                name, spelling, reading, level = self._until(b"\n", start).split()
                yield Head(entry, int(name.partition(".")[2]), spelling, reading, sys.intern(level))

    @cached_property
    def levels(self) -> dict[str, list[int]]:
        """The entries that have a sense of each."""
        found: dict[str, dict[int, None]] = defaultdict(dict)
        for head in self.heads():
            found[head.level][head.id] = None
        return {level: list(entries) for level, entries in found.items()}

    def having(self, field: str) -> Iterator[tuple[tuple[int, int], list[str]]]:
        """The entry and number of each sense that has this list, with the list."""
        for line in re.finditer(rb"\n%b: (.*)" % field.encode(), self._text):
            name = _NAME.search(self._text, max(self._text.rfind(b"\n\n", 0, line.start()), 0))
            assert name
            yield (int(name[1]), int(name[2])), line[1].decode().split(SEPARATOR)

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self._text)


class Wordbook:
    def __init__(self, senses: bytes = b"", formations: bytes = b"") -> None:
        """Both are as the files have them."""
        self.by_id, self.formations = Senses(senses, by_number=True), Senses(formations, by_number=False)

    @classmethod
    def of(cls, senses: Iterable[WordSense]) -> "Wordbook":
        return cls(unparse(senses).encode())

    @cached_property
    def adverbials(self) -> frozenset[str]:
        lists = (options for field in ("same", "other", "misfits") for _, options in self.by_id.having(field))
        return frozenset(option for options in lists for option in options if option.endswith("に"))

    @cached_property
    def misused(self) -> dict[str, list[tuple[tuple[int, int], str]]]:
        """By a sense's name, the entries and numbers of those in whose cloze it is misused, and its form."""
        found = defaultdict(list)
        for host, misused in sorted(self.by_id.having("misused")):
            for name, word in (one.split(" ", 1) for one in misused):
                found[name].append((host, word))
        return dict(found)

    def misuses(self, name: str) -> list[tuple[WordSense, str]]:
        """The senses in whose cloze the named one is misused, and its form there."""
        return [
            (host, word)
            for (entry, number), word in self.misused.get(name, ())
            for host in self.senses(entry)
            if host.number == number
        ]

    def firsts(self) -> Iterator[Head]:
        """Of each entry's first sense."""
        return (next(own) for _, own in groupby(self.by_id.heads(), attrgetter("id")))

    def senses(self, entry_id: int) -> Sequence[WordSense]:
        """The one to learn first comes first."""
        return self.by_id.get(entry_id, ())


@cache
def load() -> Wordbook:
    return Wordbook(b"\n".join(map(_bytes, sorted(FOLDER.glob("*.txt")))), _bytes(FORMATIONS))


def _bytes(path: Path) -> bytes:
    """Git may have given the lines Windows' endings."""
    return path.read_bytes().replace(b"\r", b"")
