"""What a reviewer is offered for a question, and warned of."""

from dataclasses import dataclass, replace

from quizgen.items import kinds
from quizgen.items.interface import Alternatives, Revision
from quizgen.items.item import Evidence, Item, Option
from quizgen.maker.maker import Maker
from quizgen.questions.review.readings import GuessedReading, guesses

OFFERED = 3


@dataclass(frozen=True)
class Swap:
    id: str
    label: str
    note: str
    item: Item


@dataclass(frozen=True)
class OptionRow:
    option: Option
    is_key: bool
    second_answer: bool
    evidence: tuple[Evidence, ...]
    swaps: list[Swap]


@dataclass(frozen=True)
class Offer:
    rows: list[OptionRow]
    sentences: list[Swap]
    guesses: list[GuessedReading]

    def find(self, swap_id: str) -> Item | None:
        swaps = [*self.sentences, *(swap for row in self.rows for swap in row.swaps)]
        return next((swap.item for swap in swaps if swap.id == swap_id), None)


def offer(item: Item, maker: Maker | None, earlier: list[Item]) -> Offer:
    """What was in an `earlier` version comes last, so that pressing one key again moves on."""
    revision = maker.revise(item) if maker else None
    found = revision.alternatives() if revision else Alternatives()
    tried = {option.lemma for version in earlier for option in version.options}
    tried_stems = {version.stem.text for version in earlier}
    keys, distractors = (
        sorted(options, key=lambda option: option.lemma in tried)
        for options in (found.keys, found.distractors)
    )
    doubts = second_answers(item, revision) if revision else {}
    wrong_places = [place for place in range(len(item.options)) if place != item.answer]
    rows = []
    for place, option in enumerate(item.options):
        is_key = place == item.answer
        others = keys if is_key else distractors[wrong_places.index(place) :: len(wrong_places)]
        swaps = [_swap(item, place, other) for other in (others or distractors * (not is_key))[:OFFERED]]
        rows.append(OptionRow(option, is_key, place in doubts, doubts.get(place, option.evidence), swaps))
    sentences = sorted(found.sentences, key=lambda other: other.stem.text in tried_stems)[:OFFERED]
    return Offer(
        rows,
        [Swap(f"sentence {it.stem.text}", it.stem.text, it.stem.translation, it) for it in sentences],
        [] if revision and revision.is_proofread() else guesses(item),
    )


def _swap(item: Item, place: int, option: Option) -> Swap:
    swapped = replace(item, options=(*item.options[:place], option, *item.options[place + 1 :]))
    if place == item.answer:
        swapped = replace(swapped, confidence=None)
    label = option.lemma if kinds.layout(item).has_long_options else option.text
    return Swap(f"{place} {option.lemma}", label, f"{option.reading}: {option.meaning}", swapped)


def second_answers(item: Item, revision: Revision) -> dict[int, tuple[Evidence, ...]]:
    """The wrong options that a learner could defend, by their place, with what the dictionaries say."""
    return {
        place: evidence
        for place, option in enumerate(item.options)
        if place != item.answer
        and (evidence := revision.second_answer_evidence(option.lemma or option.text)) is not None
    }
