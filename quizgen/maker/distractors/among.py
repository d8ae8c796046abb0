"""Three wrong options among those that the wordbook lists: by similarity, and so that none marks the key."""

import random
import re
from collections.abc import Mapping
from itertools import combinations

from lexicon.script import kanji_in
from quizgen.maker import thresholds
from quizgen.maker.order import Difficulty

COUNT = 3
_LOANWORD = re.compile("[ァ-ヴー]{2}")
_MARKS = {"longer", "shorter", "kanji", "all kanji", "loanword", "ending"}
_GIVEAWAYS = {"far longer", "far shorter", "the word's kanji"}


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
    for a, b, c in combinations(nearness, COUNT):
        shared = unlike[a] & unlike[b] & unlike[c]
        if not strict or shared.isdisjoint(_GIVEAWAYS):
            marks[a, b, c] = len(shared & _MARKS) + bool(shared - _MARKS - _GIVEAWAYS)
    fewest = min(marks.values(), default=0)
    sets = sorted(
        (three for three in marks if marks[three] == fewest), key=lambda s: -sum(map(nearness.__getitem__, s))
    )
    if not sets:
        return None
    nearer = sets[: max(round(thresholds.STANDARD_SHARE * len(sets)), 1)]
    return list({"hard": sets[0], "standard": rng.choice(nearer), "easy": sets[-1]}[difficulty])


def _differences(word: str, key: str, other: str) -> set[str]:
    """The ways in which it looks unlike the key, and its kanji that the key lacks.

    What all three wrong options have in common marks the key.
    """
    own, its, longer = kanji_in(key), kanji_in(other), len(other) - len(key)
    ways = {
        "longer": longer > 1,
        "shorter": longer < -1,
        "kanji": bool(own) != bool(its),
        "all kanji": (len(own) == len(key)) != (len(its) == len(other)),
        "loanword": bool(_LOANWORD.search(key)) != bool(_LOANWORD.search(other)),
        "ending": (key[-1] == word[-1]) != (other[-1] == word[-1]),
        "far longer": longer > thresholds.MAX_LENGTH_GAP,
        "far shorter": longer < -thresholds.MAX_LENGTH_GAP,
        "the word's kanji": not own.isdisjoint(word) and its.isdisjoint(word),
    }
    return {way for way, differs in ways.items() if differs} | (its - own)
