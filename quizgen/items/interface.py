"""What a kind of question provides. Review, quizzes, sheets and exports ask it, never which kind it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from quizgen.items.item import Evidence, Form, Item, Option, Stem
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Order, Reason, ReviewFeedback
from quizgen.maker.words.targets import Target


@dataclass(frozen=True)
class Layout:
    """An item's wording, and its stem as marked text before, on and after the underline, if it has one."""

    instruction: str  # as the exam has it, over numbered options
    unnumbered_instruction: str
    prompt: str  # for programs that have room for a few words only
    before: str
    underlined: str
    after: str
    has_long_options: bool = False  # whole sentences, which take a line each


@dataclass(frozen=True)
class Alternatives:
    """Each list has the best first."""

    keys: list[Option] = field(default_factory=list)
    distractors: list[Option] = field(default_factory=list)
    sentences: list[Item] = field(default_factory=list)


class Review(NamedTuple):
    """A question that a teacher rejected or changed."""

    made: Item
    kept: Item
    approved: bool
    fault: str


class Revision(Protocol):
    """Help for a teacher who is changing one item."""

    def alternatives(self) -> Alternatives: ...

    def option(self, typed: str) -> Option: ...

    def second_answer_evidence(self, typed: str) -> tuple[Evidence, ...] | None:
        """None if it looks safe as a distractor; else what the dictionaries say, which may be nothing."""


class Writer(Protocol):
    """Writes items with one model."""

    def promise(self, target: Target, order: Order) -> float:
        """The confidence of the target's best question, or 0 if it has none."""

    def write(
        self, target: Target, order: Order, tries: int | None, fits: Callable[[Item], bool]
    ) -> Item | Reason:
        """The best question that `fits`, among the first `tries`, or the reason why there is none."""

    def revise(self, item: Item) -> Revision: ...


@dataclass(frozen=True)
class Kind:
    title: str  # the exam's name for it
    writer: Callable[[Features], Writer]
    # From the word, sentence and options that a teacher typed, and the item that they were editing.
    parse: Callable[[str, str, list[str], Item | None], tuple[Form, Stem]]
    # An option of the item, as it should stand once a teacher has changed the stem to this one.
    follow_stem: Callable[[Option, Item, Stem], Option]
    layout: Callable[[Item], Layout]
    # The item as it may be shown before it is answered.
    conceal: Callable[[Item], Item]
    # Whether a learner who has the second item before them can answer the first.
    is_given_away: Callable[[Item, Item], bool]
    # Two items with a subject in common have, in effect, one key. They are stored with published quizzes.
    subjects: Callable[[Item], list[tuple[str, ...]]]
    # From reviews, the oldest first.
    learn: Callable[[Iterable[Review]], ReviewFeedback]
    # Marked text as it may be printed beside the item.
    hide: Callable[[Item, str], str] = lambda item, marked: marked
