"""The furigana of a question that is only a guess, and putting it right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lexicon import furigana, ruby
from quizgen.items.item import Item

# The stem, where a place is an option's number.
_STEM = -1


@dataclass(frozen=True)
class Correction:
    id: str
    reading: str


@dataclass(frozen=True)
class GuessedReading:
    text: str
    reading: str
    ending: str
    corrections: tuple[Correction, ...]


def guesses(item: Item) -> list[GuessedReading]:
    """Each once, though whole-sentence options repeat the stem."""
    found = (
        GuessedReading(
            doubt.text,
            doubt.reading,
            doubt.ending,
            tuple(Correction(_id(doubt, other), other) for other in doubt.others),
        )
        for _, doubt in _doubts(item)
    )
    return list(dict.fromkeys(found))


def corrected(item: Item, correction: str) -> Item | None:
    """None if the question no longer has that guess."""
    changes = [
        (place, doubt, other)
        for place, doubt in _doubts(item)
        for other in doubt.others
        if _id(doubt, other) == correction
    ]
    for place, doubt, reading in changes:
        item = _in_stem(item, doubt, reading) if place == _STEM else _in_option(item, place, doubt, reading)
    return item if changes else None


def _id(doubt: furigana.Doubt, other: str) -> str:
    return " ".join((doubt.text + doubt.ending, doubt.reading, other))


def _doubts(item: Item) -> Iterator[tuple[int, furigana.Doubt]]:
    """The words that quizgen chose have their dictionary's readings, which are no guess."""
    chosen = item.origin != "teacher"
    before, target, _ = (len(ruby.plain(part)) for part in item.stem.parts)
    for doubt in furigana.doubts(ruby.join(*item.stem.parts)):
        if not (chosen and before <= doubt.start < before + target):
            yield _STEM, doubt
    for place, option in enumerate(item.options):
        for doubt in furigana.doubts(option.marked):
            is_own = option.lemma.startswith(doubt.text) and option.reading.startswith(doubt.reading)
            if not (chosen and is_own):
                yield place, doubt


def _in_stem(item: Item, doubt: furigana.Doubt, reading: str) -> Item:
    parts, start = [], doubt.start
    for part in item.stem.parts:
        parts.append(furigana.corrected(part, start, reading))
        start -= len(ruby.plain(part))
    before, target, after = parts
    if target != item.stem.marked_target:
        item = replace(item, reading=_explained(item.reading, doubt, reading))
    return replace(
        item, stem=replace(item.stem, marked_before=before, marked_target=target, marked_after=after)
    )


def _in_option(item: Item, place: int, doubt: furigana.Doubt, reading: str) -> Item:
    option = item.options[place]
    option = replace(option, marked=furigana.corrected(option.marked, doubt.start, reading))
    if doubt.text in option.lemma:
        option = replace(option, reading=_explained(option.reading, doubt, reading))
    return replace(item, options=(*item.options[:place], option, *item.options[place + 1 :]))


def _explained(word_reading: str, doubt: furigana.Doubt, reading: str) -> str:
    return word_reading.replace(doubt.reading, reading, 1)
