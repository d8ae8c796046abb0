"""Three wrong options among those that the wordbook lists: by similarity, and so that none marks the key."""

import random
import re
from collections.abc import Mapping
from itertools import combinations, compress, count
from typing import NamedTuple

from lexicon.script import kanji_in
from quizgen.maker import thresholds
from quizgen.maker.order import Difficulty

COUNT = 3
_LOANWORD = re.compile("[ァ-ヴー]{2}")


def choose(
    word: str,
    key: str,
    nearness: Mapping[str, float],
    difficulty: Difficulty,
    rng: random.Random,
    strict: bool,
) -> list[str] | None:
    """All are as they are printed. Hard takes the nearest three, and easy the farthest.

    With `strict` there are none where the key's looks would give it away. A teacher's own key is kept anyway.
    """
    unlike = {other: _differences(word, key, other) for other in nearness}
    marks = {}
    for three in combinations(nearness, COUNT):
        a, b, c = map(unlike.__getitem__, three)
        if not (strict and a.telling & b.telling & c.telling):
            marks[three] = len(a.slight & b.slight & c.slight) + bool(a.kanji & b.kanji & c.kanji)
    fewest = min(marks.values(), default=0)
    sets = sorted(
        (three for three in marks if marks[three] == fewest), key=lambda s: -sum(map(nearness.__getitem__, s))
    )
    if not sets:
        return None
    nearer = sets[: max(round(thresholds.STANDARD_SHARE * len(sets)), 1)]
    return list({"hard": sets[0], "standard": rng.choice(nearer), "easy": sets[-1]}[difficulty])


class _Differences(NamedTuple):
    """The ways in which an option looks unlike the key. One that all three share marks the key."""

    slight: set[int]
    telling: set[int]
    kanji: set[str]  # that the key lacks


def _differences(word: str, key: str, other: str) -> _Differences:
    own, its, longer = kanji_in(key), kanji_in(other), len(other) - len(key)
    slight = (
        longer > 1,
        longer < -1,
        bool(own) != bool(its),
        (len(own) == len(key)) != (len(its) == len(other)),
        bool(_LOANWORD.search(key)) != bool(_LOANWORD.search(other)),
        (key[-1] == word[-1]) != (other[-1] == word[-1]),
    )
    telling = (
        longer > thresholds.MAX_LENGTH_GAP,
        longer < -thresholds.MAX_LENGTH_GAP,
        not own.isdisjoint(word) and its.isdisjoint(word),
    )
    return _Differences(set(compress(count(), slight)), set(compress(count(), telling)), its - own)
