"""The kinds of question, by the name that an item stores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from quizgen.items import synonym
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import Item

KINDS: dict[str, Kind] = {"synonym": synonym.KIND}


def layout(item: Item) -> Layout:
    found = KINDS[item.kind].layout(item)
    own = item.instruction
    return replace(found, instruction=own, unnumbered_instruction=own, prompt=own + "　") if own else found


def concealed(item: Item) -> Item:
    """The one rule for what a page, sheet or export may show of a question that is not yet answered."""
    return KINDS[item.kind].conceal(item)


def beside(marked: str, items: Iterable[Item]) -> str:
    """A passage without the readings and spellings that these items ask for."""
    for item in items:
        marked = KINDS[item.kind].hide(item, marked)
    return marked


def clash(a: Item, b: Item) -> bool:
    """Whether they ask about one word, or one of them gives the other away."""
    return a.target == b.target or KINDS[a.kind].is_given_away(a, b) or KINDS[b.kind].is_given_away(b, a)


def apart(items: Sequence[Item]) -> list[list[int]]:
    """The items' places, in groups within which none clash. Each goes in the first group that can take it."""
    asking = defaultdict(list)
    for place, item in enumerate(items):
        asking[item.target].append(place)
    lengths = set(map(len, asking))
    earlier_clashes = defaultdict(set)
    for place, item in enumerate(items):
        # An item can only give away a word that it shows.
        text = item.stem.text
        shown = {text[start : start + length] for length in lengths for start in range(len(text))}
        shown |= {item.target, *(option.lemma or option.text for option in item.options)}
        for other in (other for word in shown & asking.keys() for other in asking[word]):
            if other != place and clash(item, items[other]):
                earlier_clashes[max(place, other)].add(min(place, other))
    groups: dict[int, list[int]] = defaultdict(list)
    group_of: list[int] = []
    for place in range(len(items)):
        taken = {group_of[other] for other in earlier_clashes[place]}
        group_of.append(next(group for group in count() if group not in taken))
        groups[group_of[-1]].append(place)
    return list(groups.values())


def title(items: Iterable[Item]) -> str:
    return "・".join(dict.fromkeys(KINDS[item.kind].title for item in items))
