"""What the maker is asked for, and what it hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quizgen.questions.maker.item import Item

Difficulty = Literal["easy", "standard", "hard"]
Reason = Literal[
    "unknown",
    "ambiguous",
    "part-of-speech",
    "unfit",
    "not-in-model",
    "no-key",
    "no-sentence",
    "no-distractors",
    "repeated",
    "count",
]


@dataclass(frozen=True)
class Lessons:
    """What one teacher's reviews have taught. Words are lemmas, as in `Item.target` and `Option.lemma`."""

    skip_targets: frozenset[str] = (
        frozenset()
    )  # not drawn from a level again; still made when asked for by name
    bad_keys: frozenset[tuple[str, str]] = frozenset()  # (target, key)
    bad_distractors: frozenset[tuple[str, str]] = frozenset()  # (target, distractor)
    bad_sentences: frozenset[str] = frozenset()  # Stem.text
    keys: Mapping[str, str] = field(default_factory=dict)  # target: the key that the teacher chose


@dataclass(frozen=True)
class Order:
    """Targets come from `passage`, or else `words`, or else `level` (all five if empty).

    With a passage, `level` is the easiest level to ask about; with words it plays no part.
    """

    count: int | None = None  # None: as many as there are
    seed: int = 0
    level: str = ""
    pos: str = ""
    words: Sequence[str] = ()
    passage: str = ""
    difficulty: Difficulty = "standard"
    word_only: bool = False
    lessons: Lessons = Lessons()


class LeftOut(NamedTuple):
    word: str
    reason: Reason


@dataclass(frozen=True)
class Batch:
    items: list[Item]
    left_out: list[LeftOut]  # only of words that were asked for, in a list or a passage
