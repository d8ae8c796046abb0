"""What a model knows of its selection besides vectors: the words that mark it, sentences and definitions.

It is one file in the model's folder, so it outlives the corpus.
"""

import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from functools import cached_property
from pathlib import Path

from common import atomic
from common.errors import UserError

FILE = "field.json.gz"
FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Word:
    normal_form: str
    spelling: str  # JMdict's usual one
    entry: int  # JMdict's sequence number
    score: float  # how characteristic, up to 1 for the field's first word
    ratio: float  # how many times as frequent as in general Japanese
    articles: int  # how many of the selection's use it


class _Quoted:
    __slots__ = ()
    article: str
    is_wikipedia: bool

    @property
    def credit(self) -> str:
        return f"Wikipedia「{self.article}」(CC BY-SA 4.0)" if self.is_wikipedia else f"「{self.article}」"


@dataclass(frozen=True, slots=True)
class Sentence(_Quoted):
    """`text[start:end]` is the word, as far as its stem goes if it is inflected."""

    text: str
    article: str
    start: int
    end: int
    is_wikipedia: bool = False


@dataclass(frozen=True, slots=True)
class Definition(_Quoted):
    term: str
    reading: str  # empty unless the article gives one
    text: str  # a noun phrase that does not hold the term
    article: str
    normal_forms: tuple[str, ...]  # of the term's words
    is_wikipedia: bool = False


@dataclass(frozen=True, eq=False)
class Field:
    words: Sequence[Word]
    """The most characteristic first."""
    definitions: Sequence[Definition]
    """Those whose terms the selection uses most come first."""
    examples: Mapping[str, Sequence[Sentence]]
    synonyms: Sequence[Sequence[str]]
    """Each holds the names of one thing."""

    def sentences(self, normal_form: str) -> Sequence[Sentence]:
        """The best first. A word need not mark the field to have some."""
        return self.examples.get(normal_form, ())

    def other_names(self, name: str) -> set[str]:
        return self._names.get(name, set()) - {name}

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        for group in self.synonyms:
            for name in group:
                names.setdefault(name, set()).update(group)
        return names

    @classmethod
    def open(cls, folder: Path) -> "Field":
        stored = json.loads(gzip.decompress((folder / FILE).read_bytes()))
        if stored["format"] > FORMAT_VERSION:
            raise UserError("This model was saved by a newer quizgen. Upgrade to open it.")
        return cls(
            [Word(*row) for row in stored["words"]],
            [
                Definition(a, b, c, d, tuple(parts), *rest)
                for a, b, c, d, parts, *rest in stored["definitions"]
            ],
            {word: [Sentence(*row) for row in rows] for word, rows in stored["examples"].items()},
            stored["synonyms"],
        )

    def save(self, folder: Path) -> None:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        stored = json.dumps({"format": FORMAT_VERSION, **parts}, ensure_ascii=False, default=astuple)
        with atomic.writing(folder / FILE) as draft:
            draft.write_bytes(gzip.compress(stored.encode(), mtime=0))
