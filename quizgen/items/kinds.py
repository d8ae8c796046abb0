"""The kinds of question, by the name that an item stores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

from lexicon import ruby
from quizgen.items import cloze, formation, meaning, reading, spelling, synonym, term, usage, writtenform
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import DEFAULT_KIND, Item, Typing

# In the exam's order.
KINDS: dict[str, Kind] = {
    "reading": reading.KIND,
    "spelling": spelling.KIND,
    "formation": formation.KIND,
    "cloze": cloze.KIND,
    "synonym": synonym.KIND,
    "usage": usage.KIND,
    "meaning": meaning.KIND,
    "term": term.KIND,
}


def recognised(typing: Typing) -> str:
    """The kind of a question that names none. Any could be a synonym question, so that is tried last."""
    names = sorted(KINDS, key=lambda name: name == DEFAULT_KIND)
    return next(name for name in names if KINDS[name].recognises(typing))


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


def is_answered_by(text: str, item: Item) -> bool:
    """Whether the text names a word that the item asks for and does not show."""
    root, shown = writtenform.root_of(item.target), layout(concealed(item))
    return root in text and root not in ruby.plain(shown.before + shown.underlined + shown.after)


def clash(a: Item, b: Item) -> bool:
    """Whether they ask about one word, or one of them gives the other away."""
    return a.target == b.target or _gives_away(a, b) or _gives_away(b, a)


def _gives_away(other: Item, item: Item) -> bool:
    kind = KINDS[item.kind]
    if kind.is_given_away(item, other):
        return True
    return kind.hide is not Kind.hide and kind.hide(item, shown := _shown(other)) != shown


@lru_cache(maxsize=1024)
def _shown(item: Item) -> str:
    return "\n".join(concealed(item).texts)


def hushed(item: Item, others: Iterable[Item]) -> Item:
    """Without the furigana in its stem that would answer the others."""
    stem = item.stem
    for other in others:
        if (hide := KINDS[other.kind].hide) is Kind.hide:
            continue
        before, after = hide(other, stem.marked_before), hide(other, stem.marked_after)
        if (before, after) != (stem.marked_before, stem.marked_after):
            quiet = replace(stem, marked_before=before, marked_after=after)
            stem = quiet if quiet.text == stem.text else stem
    return item if stem is item.stem else replace(item, stem=stem)


def apart(items: Sequence[Item]) -> list[list[int]]:
    """The items' places, in groups within which none clash. Each goes in the first group that can take it."""
    asking = defaultdict(list)
    for place, item in enumerate(items):
        own = writtenform.root_of(item.target), writtenform.sound_of(item) or item.target
        for word in {*own, *(one.lemma for one in item.options if one.parts[1])}:
            asking[word].append(place)
    lengths = set(map(len, asking))
    earlier_suspects = defaultdict(set)
    for place, item in enumerate(items):
        # An item can only give away a word that it shows.
        text = " ".join(
            [item.target, *map(ruby.plain, item.texts), *(one.lemma for one in item.options), *item.sources]
        )
        shown = {text[start : start + length] for length in lengths for start in range(len(text))}
        for other in (other for word in shown & asking.keys() for other in asking[word]):
            if other != place:
                earlier_suspects[max(place, other)].add(min(place, other))
    groups: dict[int, list[int]] = defaultdict(list)
    group_of: list[int] = []
    for place, item in enumerate(items):
        suspects = defaultdict(list)
        for other in earlier_suspects.pop(place, ()):
            suspects[group_of[other]].append(items[other])
        free = (group for group in count() if not any(clash(item, other) for other in suspects[group]))
        group_of.append(next(free))
        groups[group_of[-1]].append(place)
    return list(groups.values())


def title(items: Iterable[Item]) -> str:
    """Those of their kinds, or for many kinds the name of the exam's whole section."""
    titles = dict.fromkeys(KINDS[item.kind].title for item in items)
    return "・".join(titles) if len(titles) <= 2 else "文字・語彙"
