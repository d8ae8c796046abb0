"""A paper as it is printed, by the browser or by Word. The same questions always give the same booklets."""

import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from random import Random

from lexicon import furigana, ruby
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.questions import arranging
from quizgen.questions.exports.paper import Exported, Paper, credits

VERSIONS = "ABCD"
# The widest option, in full-width characters, that leaves room for so many columns on A4.
_ROOM = {4: 7.5, 2: 17}
_NARROW_LETTER = 0.55


@dataclass(frozen=True)
class Numbered:
    number: int
    item: Item
    instruction: str  # only where it is not that of the question before it in its section

    @cached_property
    def asked(self) -> Item:
        return kinds.concealed(self.item)

    @property
    def columns(self) -> int:
        if kinds.layout(self.item).has_long_options:
            return 1
        widest = max(_width(option.marked) for option in self.asked.options)
        return next((columns for columns, room in _ROOM.items() if widest <= room), 1)


@dataclass(frozen=True)
class Section:
    heading: str
    questions: list[Numbered]


@dataclass(frozen=True)
class Booklet:
    title: str
    version: str
    sections: list[Section]
    passages: Sequence[str]

    @property
    def questions(self) -> list[Numbered]:
        return [question for section in self.sections for question in section.questions]

    @property
    def items(self) -> list[Item]:
        return [question.item for question in self.questions]

    @property
    def paragraphs(self) -> list[str]:
        """The passages as marked text, without what the questions ask for."""
        items = self.items
        lines = (line for passage in self.passages for line in passage.splitlines())
        return [kinds.beside(furigana.annotate(line), items) for line in lines]

    @property
    def credits(self) -> str:
        return " ".join(credits(self.items))

    @property
    def code(self) -> str:
        """Printed on a paper and on its key, so that a teacher can see that they belong together."""
        shown = [(item.stem.text, [option.text for option in item.options]) for item in self.items]
        return f"No. {zlib.crc32(repr(shown).encode()) % 10_000:04}"


def of(paper: Paper) -> list[Booklet]:
    """Questions that would give each other away go in separate booklets, and each has its versions."""
    groups = [paper.entries]
    if not paper.is_arranged:
        places = kinds.apart([entry.item for entry in paper.entries])
        groups = [arranged([paper.entries[place] for place in group]) for group in places]
    return [
        _booklet(
            paper.title + (f"（{number}）" if len(groups) > 1 else ""),
            version if paper.versions > 1 else "",
            entries if version == VERSIONS[0] else _reshuffled(entries, version),
        )
        for number, entries in enumerate(groups, 1)
        for version in VERSIONS[: paper.versions]
    ]


def arranged(entries: Sequence[Exported]) -> list[Exported]:
    """In sections, with the answers' places balanced."""
    items = [entry.item for entry in entries]
    sections = arranging.sections(items)
    headings = arranging.headings((name for name, _ in sections), items)
    ordered = [
        replace(entries[place], heading=heading)
        for heading, (_, places) in zip(headings, sections, strict=True)
        for place in places
    ]
    return _balanced(ordered, _random(entries, VERSIONS[0]))


def _reshuffled(entries: Sequence[Exported], version: str) -> list[Exported]:
    random = _random(entries, version)
    ordered = []
    for _, found in groupby(entries, _part):
        part = list(found)
        places = list(range(len(part)))
        while len(part) > 1 and places == sorted(places):
            random.shuffle(places)
        ordered += [part[place] for place in places]
    return _balanced(ordered, random)


def _random(entries: Sequence[Exported], version: str) -> Random:
    return Random(" ".join([version, *(entry.id for entry in entries)]))


def _balanced(entries: list[Exported], random: Random) -> list[Exported]:
    layouts = arranging.layouts([entry.item for entry in entries], random)
    return [
        replace(entry, item=arranging.laid_out(entry.item, layout))
        for entry, layout in zip(entries, layouts, strict=True)
    ]


def _part(entry: Exported) -> tuple[str, str]:
    return entry.heading, kinds.layout(entry.item).instruction


def _booklet(title: str, version: str, entries: list[Exported]) -> Booklet:
    numbers = count(1)
    sections: dict[str, list[Numbered]] = {}
    for (heading, instruction), part in groupby(entries, _part):
        sections.setdefault(heading, []).extend(
            Numbered(next(numbers), entry.item, "" if place else instruction)
            for place, entry in enumerate(part)
        )
    passages = sorted({entry.passage for entry in entries})
    return Booklet(title, version, [Section(*section) for section in sections.items()], passages)


def _width(marked: str) -> float:
    """A reading is half as large as its text, and may be the wider of the two."""
    return sum(max(_length(text), _length(reading) / 2) for text, reading in ruby.segments(marked))


def _length(text: str) -> float:
    return sum(1 if unicodedata.east_asian_width(letter) in "WF" else _NARROW_LETTER for letter in text)
