"""What a kind of question provides. Review, quizzes, sheets and exports ask it, never which kind it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from quizgen.items.item import Evidence, Form, Item, Option, Stem, Typing
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Order, Reason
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

    def option(self, typed: str, inflected: bool = True) -> Option:
        """Unless `inflected`, only its similarity and evidence count, which is quicker."""

    def second_answer_evidence(self, typed: str) -> tuple[Evidence, ...] | None:
        """None if it looks safe as a distractor; else what the dictionaries say, which may be nothing."""

    def is_proofread(self) -> bool:
        """Whether it has only the wordbook's own text, in which each doubtful reading was confirmed."""


class Writer(Protocol):
    """Writes items with one model."""

    def of_level(self, order: Order) -> Iterable[Target]:
        """The words that it may draw, shuffled."""

    def promise(self, target: Target, order: Order) -> float:
        """The confidence of the target's best question, or 0 if it has none."""

    def write(
        self, target: Target, order: Order, tries: int | None, fits: Callable[[Item], bool]
    ) -> Item | Reason:
        """The best question that `fits`, among the first `tries`, or the reason why there is none."""

    def revise(self, item: Item) -> Revision: ...


def _stem_target(item: Item) -> str:
    return item.stem.marked_target


@dataclass(frozen=True)
class Kind:
    title: str  # the exam's name for it
    writer: Callable[[Features], Writer]
    # Whether a question that names no kind looks like this one.
    recognises: Callable[[Typing], bool]
    # With the item that the teacher was editing.
    parse: Callable[[Typing, Item | None], tuple[Form, Stem]]
    layout: Callable[[Item], Layout]
    # Two items with a subject in common have, in effect, one key. They are stored with published quizzes.
    subjects: Callable[[Item], list[tuple[str, ...]]]
    # The item as it may be shown before it is answered.
    conceal: Callable[[Item], Item] = lambda item: item
    # Marked text as it may be printed beside the item.
    hide: Callable[[Item, str], str] = lambda item, marked: marked
    # Whether the second item answers the first in a way that `hide` does not know.
    is_given_away: Callable[[Item, Item], bool] = lambda item, other: False
    # Whether a target gets this kind only if no other will do.
    is_last_resort: Callable[[Target], bool] = lambda target: False
    # Whether there is too little material to keep more of them apart than one quiz takes.
    is_scarce: bool = False
    # The word that is tested, as marked text.
    tested: Callable[[Item], str] = _stem_target
    # A typed option as marked text, or None where options are words to be looked up.
    typed_option: Callable[[str, Item], str | None] = lambda text, item: None
    # An option of the item, as it should stand once a teacher has changed the stem to this one.
    follow_stem: Callable[[Option, Item, Stem], Option] = lambda option, item, stem: option
