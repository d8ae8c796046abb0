"""The wordbook: our own model-written dictionary of senses, in `data/wordbook/`.

A sense is a block of lines. Sentences are in ordinary spelling, with the word between 【 and 】, and every
option is inflected to stand in its place. A reading in 《》 overrules the tokenizer's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lexicon.script import hiragana

FOLDER = Path(__file__).parent / "data" / "wordbook"
# Entries of the same form, whose cloze has a prefix, a suffix or half a compound verb between 【 and 】.
FORMATIONS = FOLDER.with_name("formations.txt")
# What each option means that is no word of the dictionary.
PHRASES = FOLDER.with_name("phrases.tsv")
CREDIT = "quizgen wordbook (model-written)"
SEPARATOR = " / "
_ROWS = {
    f"{number:02}-{name}": first
    for number, (name, first) in enumerate(
        zip(("a", "ka", "sa", "ta", "na", "ha", "ma", "ya", "ra", "wa"), "ぁかさたなはまゃらゎ", strict=True),
        1,
    )
}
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


class Wordbook:
    def __init__(self, senses: Iterable[WordSense], formations: Iterable[WordSense] = ()) -> None:
        self.formations = {sense.id: [sense] for sense in formations}
        self.by_id: dict[int, list[WordSense]] = defaultdict(list)
        for sense in sorted(senses, key=lambda sense: (sense.id, sense.number)):
            self.by_id[sense.id].append(sense)
        self.adverbials = frozenset(
            option
            for senses in self.by_id.values()
            for sense in senses
            for option in sense.same + sense.other + sense.misfits
            if option.endswith("に")
        )

    @cached_property
    def misuses(self) -> dict[str, list[tuple[WordSense, str]]]:
        """By a sense's name, the senses in whose cloze it is misused, and its form there."""
        found = defaultdict(list)
        for host in (sense for senses in self.by_id.values() for sense in senses):
            for name, word in (one.split(" ", 1) for one in host.misused):
                found[name].append((host, word))
        return dict(found)

    def senses(self, entry_id: int) -> Sequence[WordSense]:
        """The one to learn first comes first."""
        return self.by_id.get(entry_id, ())


@cache
def phrases() -> dict[str, str]:
    return dict(line.split("\t") for line in PHRASES.read_text("utf-8").splitlines())


@cache
def load() -> Wordbook:
    return Wordbook(read(), parse(FORMATIONS.read_text("utf-8")))
