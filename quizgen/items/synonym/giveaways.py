"""Which other questions hold a synonym question's answer."""

from lexicon.script import searchable
from quizgen.items.item import Item


def _pair(item: Item) -> set[str]:
    return {item.target, item.key.lemma or item.key.text}


def is_given_away(item: Item, other: Item) -> bool:
    """準備 → 用意 gives away 用意 → 準備, and so does a sentence or a set of options that holds both."""
    if item.target in _pair(other):
        return True
    around = other.stem.text
    words = {option.lemma or option.text for option in other.options} | {other.target}
    return all(word in words or (len(word) > 1 and word in around) for word in _pair(item))


def subjects(item: Item) -> list[tuple[str, ...]]:
    """They find the pair asked the other way round, and the word in another spelling."""
    key = searchable(item.key.lemma or item.key.text)
    return [
        ("pair", *sorted([searchable(item.target), key])),
        ("sound", searchable(item.reading or item.target), key),
    ]
