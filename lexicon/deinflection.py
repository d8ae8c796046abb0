"""From an inflected text to the dictionary forms that it could have. The dictionary says which are words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexicon.inflection import GODAN

# What a text must be for a rule to apply, or for the dictionary to confirm it. Some are JMdict's tags.
TAGS = {
    "ichidan": {"v1"},
    "godan": {"v5", "v5k-s", "v-special"},
    "irregular": {"vs-i", "v-special"},
    "い": {"adj-i", "adj-ix"},
    "する": {"vs", "adv-to", "on-mim"},
    "な": {"adj-na", "adj-no", "adj-t", "n", "adv", "adv-to"},
}
_ANY = ""
MAX_STEPS = 5
# The doubt of a bare stem or a potential, which may as well be a word that the dictionary lacks: 見守り.
GUESS = 7


class Lemma(NamedTuple):
    text: str
    kind: str  # a key of TAGS; empty for the text as it was given
    # What the form says against this being the word meant. A textbook's ます and する say nothing.
    doubt: int


class _Rule(NamedTuple):
    applies_to: str
    replacement: str
    gives: str
    doubt: int


def _verb_rules(plain: str, kind: str, bases: tuple[str, ...]) -> Iterator[tuple[str, _Rule]]:
    negative, stem, te, conditional, volitional, passive, causative = bases
    past = te[:-1] + {"て": "た", "で": "だ"}[te[-1]]
    for ending, applies_to, doubt in (
        (stem + "ます", "ます", 0),
        (te, "て", 2),
        (past, _ANY, 2),
        (past + "ら", _ANY, 2),
        (past + "り", _ANY, 2),
        (negative + "ない", "い", 2),
        (negative + "ず", _ANY, 2),
        (negative + "ずに", _ANY, 2),
        (stem + "たい", "い", 2),
        (stem + "ながら", _ANY, 2),
        (stem + "なさい", _ANY, 2),
        (stem + "そう", "な", 3),
        (conditional + "ば", _ANY, 2),
        (volitional, _ANY, 3),
        (passive + "れる", "ichidan", 4),
        (causative + "せる", "ichidan", 4),
        (stem, _ANY, GUESS),
    ):
        yield ending, _Rule(applies_to, plain, kind, doubt)


def _rules() -> Iterator[tuple[str, _Rule]]:
    for last, ((a, i, _, e, o), te) in ((last, (tuple(row), te)) for last, (row, te) in GODAN.items()):
        yield from _verb_rules(last, "godan", (a, i, te, e, o + "う", a, a))
        yield e + "る", _Rule("ichidan", last, "godan", GUESS)
    yield from _verb_rules("る", "ichidan", ("", "", "て", "れ", "よう", "ら", "さ"))
    yield from _verb_rules("する", "irregular", ("し", "し", "して", "すれ", "しよう", "さ", "さ"))
    yield from _verb_rules("くる", "irregular", ("こ", "き", "きて", "くれ", "こよう", "こら", "こさ"))
    yield from _verb_rules("来る", "irregular", ("来", "来", "来て", "来れ", "来よう", "来ら", "来さ"))
    for go in ("行", "い"):
        yield go + "って", _Rule("て", go + "く", "godan", 2)
        yield go + "った", _Rule(_ANY, go + "く", "godan", 2)
    for before in ("さ", "しゃ", "ざ"):
        yield before + "います", _Rule("ます", before + "る", "irregular", 0)
    yield "する", _Rule("irregular", "", "する", 0)
    yield "できる", _Rule("ichidan", "", "する", 4)
    for ending in ("ました", "ません", "ませんでした", "ましょう", "まして"):
        yield ending, _Rule(_ANY, "ます", "ます", 0)
    for te in "てで":
        for helper, kind in (("いる", "ichidan"), ("おく", "godan"), ("しまう", "godan"), ("ください", _ANY)):
            yield te + helper, _Rule(kind, te, "て", 0)
    yield "ないで", _Rule("て", "ない", "い", 0)
    for ending in ("く", "くて", "かった", "かったら", "ければ"):
        yield ending, _Rule(_ANY, "い", "い", 2)
    yield "くない", _Rule("い", "い", "い", 2)
    yield "くありません", _Rule(_ANY, "い", "い", 2)
    yield "です", _Rule(_ANY, "", _ANY, 0)
    for ending in (
        "な",
        "に",
        "と",
        "の",
        "だ",
        "で",
        "だった",
        "でした",
        "たる",
        "とした",
        "ではありません",
    ):
        yield ending, _Rule(_ANY, "", "な", 2)
    for ending in ("ではない", "じゃない"):
        yield ending, _Rule("い", "", "な", 2)


_BY_ENDING: dict[str, list[_Rule]] = defaultdict(list)
for _ending, _rule in _rules():
    _BY_ENDING[_ending].append(_rule)
# The lengths of the endings that end in each character.
_SIZES = {
    last: sorted({0, *(len(ending) for ending in _BY_ENDING if ending.endswith(last))})
    for last in {ending[-1] for ending in _BY_ENDING if ending}
}


@lru_cache(maxsize=256)
def lemmas(text: str) -> Sequence[Lemma]:
    """The text itself first. Each of the rest stands once, with its least doubt."""
    found = {(text, _ANY): 0}
    latest = [Lemma(text, _ANY, 0)]
    for _ in range(MAX_STEPS):
        latest = [
            Lemma(word[: len(word) - size] + rule.replacement, rule.gives, doubt + rule.doubt)
            for word, kind, doubt in latest
            for size in _SIZES.get(word[-1:], (0,))
            if size <= len(word)
            for rule in _BY_ENDING.get(word[len(word) - size :], ())
            if not kind or kind == rule.applies_to
        ]
        latest = [lemma for lemma in latest if lemma.text and lemma.doubt < found.get(lemma[:2], 99)]
        if not latest:
            break
        for lemma in sorted(latest, key=lambda lemma: -lemma.doubt):
            found[lemma.text, lemma.kind] = lemma.doubt
    return [Lemma(word, kind, doubt) for (word, kind), doubt in found.items() if not kind or kind in TAGS]
