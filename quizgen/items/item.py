"""A question as the maker writes it and the bank stores it.

Fields named `marked` hold text with furigana in the notation of `lexicon.ruby`.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from lexicon import ruby

# sentence: a word is underlined and the options fill its slot. paraphrase: the options are whole sentences
# (N4 and N5). word: there is no sentence, and the stem is the target alone.
# reverse: the stem is a meaning, and the options are words.
Form = Literal["sentence", "paraphrase", "word", "reverse"]
EvidenceKind = Literal[
    "wordbook", "gloss", "cross-reference", "sudachi", "wordnet", "translation", "antonym", "sibling"
]
Origin = Literal["wordbook", "inferred", "corpus", "teacher"]

# Of stored items. A change to their fields, but for a new one with a default, needs the next number and a
# migration.
SCHEMA_VERSION = 2
DEFAULT_KIND = "synonym"


@dataclass(frozen=True)
class Evidence:
    kind: EvidenceKind
    detail: str = ""


@dataclass(frozen=True)
class Stem:
    marked_before: str
    marked_target: str
    marked_after: str
    translation: str = ""
    source: str = ""

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.marked_before, self.marked_target, self.marked_after

    @cached_property
    def text(self) -> str:
        return "".join(map(ruby.plain, self.parts))

    def around(self, marked: str) -> str:
        """The sentence with this in the target's place."""
        return ruby.join(self.marked_before, marked, self.marked_after)

    def inside(self, text: str) -> str:
        """What stands in the target's place in a sentence that is otherwise this one."""
        return text.removeprefix(ruby.plain(self.marked_before)).removesuffix(ruby.plain(self.marked_after))


@dataclass(frozen=True)
class Option:
    marked: str
    lemma: str = ""
    reading: str = ""
    meaning: str = ""
    level: str = ""
    similarity: float | None = None
    evidence: tuple[Evidence, ...] = ()
    source: str = ""  # the credit for its text

    @cached_property
    def text(self) -> str:
        return ruby.plain(self.marked)

    @property
    def parts(self) -> tuple[str, str, str]:
        """Marked text before, on and after an underline, which an option that is a sentence has 【so】."""
        found = re.fullmatch("([^【】]*)【([^【】]+)】([^【】]*)", self.marked)
        return (found[1], found[2], found[3]) if found else (self.marked, "", "")


class Typing(NamedTuple):
    """A question as a teacher typed it."""

    word: str
    sentence: str
    options: list[str]
    answer: int
    is_reverse: bool = False  # known to be, and not merely looking so

    @property
    def key(self) -> str:
        return self.options[self.answer]


@dataclass(frozen=True)
class Item:
    target: str
    form: Form
    stem: Stem
    options: tuple[Option, ...]
    answer: int
    reading: str = ""
    meaning: str = ""
    pos: str = ""  # noun, verb, adjective or adverb
    level: str = ""  # N1 to N5
    # Both run from 0 to 1, and are None for a question that a teacher wrote.
    confidence: float | None = None
    difficulty: float | None = None
    kind: str = DEFAULT_KIND
    origin: Origin = "teacher"
    # What it tests: JMdict's id for the word, and the sense's number in its origin, which is the wordbook
    # or else JMdict. None where they are not known.
    entry: int | None = None
    sense: int | None = None
    # A teacher's own: in the place of the exam's instruction, and shown with the answer.
    instruction: str = ""
    explanation: str = ""
    class_level: str = ""  # which it was written for, if not for its word's own

    @property
    def key(self) -> Option:
        return self.options[self.answer]

    @property
    def sentence(self) -> str | None:
        return None if self.form in ("word", "reverse") else self.stem.text

    @property
    def context(self) -> str | None:
        """The sentence that uses the word rightly, which may be the key."""
        return self.key.text if self.key.parts[1] else self.sentence

    @property
    def texts(self) -> list[str]:
        """All its marked text."""
        return [self.stem.around(self.stem.marked_target), *(option.marked for option in self.options)]

    @property
    def sources(self) -> list[str]:
        return sorted({self.stem.source, *(one.source for one in self.options)} - {""})

    def to_json(self) -> dict[str, Any]:
        options = tuple(
            _fields(option) | {"evidence": tuple(map(_fields, option.evidence))} for option in self.options
        )
        return {"version": SCHEMA_VERSION, **_fields(self), "stem": _fields(self.stem), "options": options}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Item":
        fields = dict(data)
        if (version := fields.pop("version", 1)) != SCHEMA_VERSION:
            raise ValueError(f"An item of schema version {version} has not been migrated.")
        options = tuple(
            Option(**{**option, "evidence": tuple(Evidence(**found) for found in option["evidence"])})
            for option in data["options"]
        )
        return cls(**{**fields, "stem": Stem(**data["stem"]), "options": options})


def _fields(record: Any) -> dict[str, Any]:
    """`asdict` takes ten times as long, copying every string."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}
