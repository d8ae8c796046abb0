"""Three wrong options among those that the wordbook lists: by similarity, and so that none marks the key."""

import random
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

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
    marks = {
        three: _marks(word, key, three)
        for three in combinations(nearness, COUNT)
        if not (strict and _gives_away(word, key, three))
    }
    fewest = min(marks.values(), default=0)
    sets = sorted(
        (three for three in marks if marks[three] == fewest), key=lambda s: -sum(map(nearness.__getitem__, s))
    )
    if not sets:
        return None
    nearer = sets[: max(round(thresholds.STANDARD_SHARE * len(sets)), 1)]
    return list({"hard": sets[0], "standard": rng.choice(nearer), "easy": sets[-1]}[difficulty])


def _gives_away(word: str, key: str, others: tuple[str, ...]) -> bool:
    def shares_kanji(option: str) -> bool:
        return bool(kanji_in(word) & kanji_in(option))

    gap = min(abs(len(key) - len(other)) for other in others)
    return (shares_kanji(key) and not any(map(shares_kanji, others))) or (
        gap > thresholds.MAX_LENGTH_GAP and not min(map(len, others)) < len(key) < max(map(len, others))
    )


def _marks(word: str, key: str, others: tuple[str, ...]) -> int:
    """The ways in which the key alone looks different."""
    lengths = list(map(len, others))
    by_length = len(key) > max(lengths) + 1 or len(key) < min(lengths) - 1
    looks = [_look(word, option) for option in (key, *others)]
    by_kanji = bool(set.intersection(*map(kanji_in, others)) - kanji_in(key))
    return by_length + by_kanji + sum(own not in theirs for own, *theirs in zip(*looks, strict=True))


@lru_cache(maxsize=64)
def _look(word: str, option: str) -> tuple[bool, ...]:
    kanji = kanji_in(option)
    return bool(kanji), len(kanji) == len(option), bool(_LOANWORD.search(option)), option[-1] == word[-1]
