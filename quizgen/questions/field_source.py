"""The words of a model's field, for a teacher to browse and order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from common.errors import UserError
from lexicon.dictionary.words import LEVELS
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked, Order
from quizgen.maker.sentences.printing import short_meaning
from quizgen.maker.words import fields

YIELD_SAMPLE = 200
# Its sentences are printed as they were written, which is as for the highest level.
ORDER: dict[str, Any] = {"own_sentences": True, "class_level": "N1"}


@dataclass(frozen=True)
class Row:
    word: Asked
    meaning: str
    score: float  # how characteristic, up to 1
    grade: int

    @property
    def level(self) -> str:
        return LEVELS[self.grade] if self.grade < len(LEVELS) else ""


def _field(maker: Maker) -> fields.FieldWords:
    if not (own := fields.of(maker.features)):
        raise UserError("This model has no field. Choose one that was trained on a selection.")
    return own


def asked(maker: Maker, kinds: Sequence[str], ticked: Collection[str] = ()) -> list[Asked]:
    """The most characteristic first. Asked for terms alone, it gives all that it defines."""
    own = _field(maker)
    words = own.terms if tuple(kinds) == ("term",) and not ticked else own.words
    return [word for word in words if word.text in ticked or not ticked]


def up_to(words: list[Asked], level: str, maker: Maker) -> list[Asked]:
    within = {row.word.text for row in rows(maker, (), level, "")}
    return [word for word in words if word.text in within or not level]


def rows(maker: Maker, unwanted: Collection[str], level: str, order: str) -> list[Row]:
    """Up to a level. They go by how characteristic they are, unless `order` is hard or easy."""
    own, features = _field(maker), maker.features
    found = []
    for word in (word for word in own.words if not any(form in unwanted for form in word.entry.forms)):
        entry = word.entry
        grade = (
            features.candidates.grade(entry)
            if entry.level or features.wordbook.senses(entry.id)
            else len(LEVELS)
        )
        if not level or grade <= LEVELS.index(level):
            found.append(
                Row(word, short_meaning(entry, own.sense(entry)), own.scores[own.normal_form(entry)], grade)
            )
    return sorted(found, key=lambda row: row.grade * {"hard": -1, "easy": 1}.get(order, 0))


@lru_cache(maxsize=3)
def yields(maker: Maker) -> dict[str, int]:
    """How many questions of each kind its first words give, and how many its terms do."""

    def count(kind: str) -> int:
        words = asked(maker, [kind])[: None if kind == "term" else YIELD_SAMPLE]
        return sum(len(maker.make(Order(words=[word], kinds=(kind,), **ORDER)).items) for word in words)

    return {kind: count(kind) for kind in fields.KINDS}
