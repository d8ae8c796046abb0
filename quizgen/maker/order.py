"""What the maker is asked for, and what it hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexicon.dictionary.words import LEVELS, Entry
from quizgen.items.item import DEFAULT_KIND, Item, Option

Difficulty = Literal["easy", "standard", "hard"]
Reason = Literal[
    "title",
    "header",
    "no-word",
    "declined",
    "unknown",
    "reading",
    "ambiguous",
    "uncommon",
    "part-of-speech",
    "unfit",
    "not-in-model",
    "no-material",
    "no-key",
    "above-level",
    "no-sentence",
    "no-distractors",
    "other-sense",
    "many-senses",
    "held-back",
    "gives-away",
    "repeated",
    "count",
]


@dataclass(frozen=True)
class ReviewFeedback:
    """What one teacher's reviews have taught. Words are lemmas, as in `Item.target` and `Option.lemma`."""

    skip_targets: frozenset[str] = frozenset()  # not drawn from a level again, but made if asked for by name
    bad_keys: frozenset[tuple[str, str]] = frozenset()  # (target, key)
    bad_distractors: frozenset[tuple[str, str]] = frozenset()  # (target, distractor)
    bad_sentences: frozenset[tuple[str, str]] = frozenset()  # (target, Stem.text)
    keys: Mapping[str, str] = field(default_factory=dict)  # target: the key that the teacher chose
    # (target, Stem.text): that key as it stood there
    keys_in_sentences: Mapping[tuple[str, str], Option] = field(default_factory=dict)

    def touch(self, target: str) -> bool:
        """Whether they could keep a word that is asked for by name from getting a question."""
        pairs = self.bad_keys | self.bad_distractors | self.bad_sentences
        return target in self.keys or any(asked == target for asked, _ in pairs)


class LeftOut(NamedTuple):
    word: str
    reason: Reason
    offered: str = ""  # the words that it could be


class Example(NamedTuple):
    """A sentence that came with a word."""

    text: str
    source: str = ""


class Asked(NamedTuple):
    text: str  # as the teacher wrote it
    entry: Entry
    sense: int | None = None  # its place in the entry, where the teacher's context tells
    meaning: str = ""  # as the list gives it
    examples: tuple[Example, ...] = ()
    written_sense: int | None = None  # the number of the wordbook's sense, where the teacher picked one
    # Why it is no one word of the dictionary. Its entry then has the id 0, and says only what is sure.
    doubt: LeftOut | None = None
    is_named: bool = True  # by the teacher, and not found for them in a topic or a field


@dataclass(frozen=True)
class Order:
    """Targets come from `passage`, or else `words`, or else `level` (all five if empty).

    With a passage, `level` is the easiest level to ask about; with words it plays no part. With a
    `class_level` every question is spelt for it, and otherwise each for its own word's level.
    """

    count: int | None = None  # None: as many as there are
    seed: int = 0
    level: str = ""
    pos: str = ""
    words: Sequence[Asked] | None = None
    passage: str = ""
    difficulty: Difficulty = "standard"
    word_only: bool = False
    feedback: Mapping[str, ReviewFeedback] = field(default_factory=dict)  # by kind
    in_bank: frozenset[str] = frozenset()  # targets that a level does not give again
    kinds: tuple[str, ...] = (DEFAULT_KIND,)
    class_level: str = ""
    own_sentences: bool = False  # a word stands in its examples or alone, and not in the wordbook's
    guesses: bool = True  # whether a synonym that the wordbook lacks is inferred from the dictionaries

    def taught(self, kind: str) -> ReviewFeedback:
        return self.feedback.get(kind) or ReviewFeedback()

    def reaches(self, grade: int) -> bool:
        """Whether the class can read a sentence of this grade. The levels are rough, so one above will do."""
        return not self.class_level or grade <= LEVELS.index(self.class_level) + 1

    def can_read(self, option: Option) -> bool:
        return not option.level or self.reaches(LEVELS.index(option.level))


@dataclass(frozen=True)
class Made:
    items: list[Item]
    left_out: list[LeftOut]  # only of words that were asked for, in a list or a passage
