"""The order of a paper: its sections, and where each answer stands."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from lexicon.script import kanji_in
from quizgen.items import kinds
from quizgen.items.item import Item

PLACES = "0123"
# Three alike, a see-saw, a stretch that comes twice over, or a count up or down.
_PATTERN = re.compile(r"(.)\1\1|(.)(.)\2\3\2|(...+)\4|0123|3210")
# A long paper is drawn in stretches, since a whole one would hardly ever be free of patterns.
_STRETCH = 20
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def sections(items: Sequence[Item]) -> list[tuple[str, list[int]]]:
    """A name and the items' places for each instruction, with the kinds in the exam's order."""
    order = list(kinds.KINDS)
    groups = defaultdict(list)
    for place, item in sorted(enumerate(items), key=lambda pair: order.index(pair[1].kind)):
        groups[item.kind, kinds.layout(item).instruction].append(place)
    return [(kinds.KINDS[kind].title, places) for (kind, _), places in groups.items()]


def headings(names: Iterable[str], items: Iterable[Item]) -> list[str]:
    """問題１, 問題２ and so on with their names; in kana, as at N4 and N5, if the instructions are."""
    word = "問題" if any(kanji_in(kinds.layout(item).instruction) for item in items) else "もんだい"
    return [f"{word}{full_width(number)}　{name}".strip() for number, name in enumerate(names, 1)]


def full_width(number: int) -> str:
    return str(number).translate(_FULL_WIDTH)


def answer_places(count: int, random: Random) -> str:
    """Each place as often as the others, to within one, and in no pattern."""
    drawn = ""
    while left := count - len(drawn):
        size = left if left < 2 * _STRETCH else _STRETCH
        rounds, rest = divmod(size, len(PLACES))
        stretch = "".join(random.sample([*PLACES * rounds, *random.sample(PLACES, rest)], size))
        if not _PATTERN.search(drawn[-_STRETCH:] + stretch):
            drawn += stretch
    return drawn


def layouts(items: Sequence[Item], random: Random) -> list[str]:
    """For each item, its options in the order to show them, as "2031". It is never the order they have."""
    found = []
    for item, place in zip(items, map(int, answer_places(len(items), random)), strict=True):
        key, layout = str(item.answer), PLACES
        while layout == PLACES:
            wrong = "".join(random.sample(PLACES.replace(key, ""), len(PLACES) - 1))
            layout = wrong[:place] + key + wrong[place:]
        found.append(layout)
    return found


def laid_out(item: Item, layout: str) -> Item:
    options = tuple(item.options[int(index)] for index in layout)
    return replace(item, options=options, answer=layout.index(str(item.answer)))
