"""Invented options that are one step from the key, crossed as the exam has them: two choices by two."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, islice, product

from quizgen.maker import thresholds

Steps = list[tuple[str, float]]  # what may stand for one piece of the key, each with its merit


def crossed(
    pieces: Sequence[str], steps: Sequence[Steps], join: Callable[[list[str]], str | None]
) -> dict[tuple[str, ...], float]:
    """Sets of three, with their merit. `join` gives None for pieces that may not be a wrong option."""

    @cache
    def changed(*changes: tuple[int, str]) -> str | None:
        new = dict(changes)
        return join([new.get(place, piece) for place, piece in enumerate(pieces)])

    def best_at(place: int) -> Steps:
        ranked = sorted(steps[place], key=lambda one: -one[1])
        return list(islice((one for one in ranked if changed((place, one[0]))), thresholds.STEPS))

    best = list(map(best_at, range(len(steps))))
    sets: dict[tuple[str | None, ...], float] = {}
    for i, j in combinations(range(len(pieces)), 2):
        for (a, first), (b, second) in product(best[i], best[j]):
            sets[changed((i, a)), changed((j, b)), changed((i, a), (j, b))] = (
                first + second + min(first, second)
            ) / 3
    for place, own in enumerate(best):
        for three in combinations(own, 3):
            merit = three[-1][1] - thresholds.UNCROSSED_PENALTY
            sets[tuple(changed((place, text)) for text, _ in three)] = merit
    usable = ((tuple(filter(None, three)), merit) for three, merit in sets.items())
    return {three: merit for three, merit in usable if len(set(three)) == 3}
