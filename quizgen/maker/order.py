"""What the maker is asked for, and what it hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexicon.dictionary.words import Entry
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
    "no-key",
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


class Asked(NamedTuple):
    text: str  # as the teacher wrote it
    entry: Entry
    sense: int | None = None  # its place in the entry, where the teacher's context tells
    meaning: str = ""  # as the list gives it


@dataclass(frozen=True)
class Order:
    """Targets come from `passage`, or else `words`, or else `level` (all five if empty).

    With a passage, `level` is the easiest level to ask about; with words it plays no part.
    """

    count: int | None = None  # None: as many as there are
    seed: int = 0
    level: str = ""
    pos: str = ""
    words: Sequence[Asked] | None = None
    passage: str = ""
    difficulty: Difficulty = "standard"
    word_only: bool = False
    feedback: ReviewFeedback = ReviewFeedback()
    in_bank: frozenset[str] = frozenset()  # targets that a level does not give again
    kind: str = DEFAULT_KIND


class LeftOut(NamedTuple):
    word: str
    reason: Reason
    offered: str = ""  # the words that it could be


@dataclass(frozen=True)
class Made:
    items: list[Item]
    left_out: list[LeftOut]  # only of words that were asked for, in a list or a passage
