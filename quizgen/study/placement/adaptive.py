"""The test itself: where its difficulties start, its questions, and which comes next."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from lexicon import wordbook
from lexicon.counts import usage
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.maker import indexes
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order
from quizgen.study.placement import rasch
from quizgen.study.placement.rasch import Belief, Estimate, Floats

LENGTH = 25
# The pool is the same for everyone, so that the school's answers gather on the same items.
POOL_A_LEVEL = 60
KINDS = ("cloze", "synonym")
# The next question is any of this many best ones, so that neighbours get different tests.
SHORTLIST = 5
# In logits for each unit of log frequency from the level's median, up to a limit.
FREQUENCY_SLOPE, FREQUENCY_LIMIT = 0.3, 2.5


class Priors:
    """A word's difficulty by its level, and within it by how rare it is."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._medians: dict[str, float] = self._kept("medians", self._median_counts)

    def _kept(self, name: str, work: Callable[[], Any]) -> Any:
        return indexes.kept(name, work, self._lexicon, wordbook.load())

    def _median_counts(self) -> dict[str, float]:
        logs = [(one.level, self._log_count(one.id)) for one in wordbook.load().firsts()]
        return {level: median(log for own, log in logs if own == level and log) for level in LEVELS}

    @cached_property
    def of_all_words(self) -> Floats:
        firsts = wordbook.load().firsts()
        return np.array(self._kept("priors", lambda: [self.of_word(one.id, one.level) for one in firsts]))

    def _log_count(self, entry: int) -> float:
        """0 for a phrase, which the counts do not have."""
        found = self._lexicon.entry(entry) if entry else None
        return float(np.log1p(usage.load().total(found.normal_form))) if found else 0.0

    def of_word(self, entry: int, level: str) -> float:
        """A word on no list is taken for one of N1."""
        level, log = level or LEVELS[-1], self._log_count(entry)
        rarity = max(-FREQUENCY_LIMIT, min(self._medians[level] - log, FREQUENCY_LIMIT)) if log else 0
        return rasch.SPACING * LEVELS.index(level) + FREQUENCY_SLOPE * rarity

    def of_item(self, item: Item) -> float:
        return self.of_word(item.entry or 0, item.level)

    def vocabulary(self, ability: float) -> int:
        """How many of the wordbook's words such a learner knows, to the nearest hundred."""
        return int(round(rasch.knowing(ability, self.of_all_words, rasch.PRIOR_SPREAD**2).sum(), -2))


priors = lru_cache(maxsize=1)(Priors)


class Pooled(NamedTuple):
    item: Item
    prior: float


def pool(maker: Maker) -> list[Pooled]:
    def work() -> list[tuple[dict[str, Any], float]]:
        return [(item.to_json(), priors(maker.lexicon).of_item(item)) for item in _questions(maker)]

    kept = indexes.kept(
        "placement", work, maker.lexicon, maker.features.wordbook, maker.features.chosen.vectors
    )
    return [Pooled(Item.from_json(item), prior) for item, prior in kept]


def _questions(maker: Maker) -> list[Item]:
    found: dict[str, Item] = {}
    for level in LEVELS:
        drawn = maker.draw(Order(3 * POOL_A_LEVEL, level=level, kinds=KINDS))
        widened = filter(None, (_widened(item, maker) for item in drawn if item.target not in found))
        found |= {item.target: item for item in islice(widened, POOL_A_LEVEL)}
    return list(found.values())


def _widened(item: Item, maker: Maker) -> Item | None:
    """With more of the wrong options that the wordbook has for its sentence, if it has enough."""
    layout = kinds.layout(item)
    if item.origin != "wordbook" or layout.has_long_options:
        return None
    options = (*item.options, *maker.revise(item).alternatives().distractors)[: rasch.OPTIONS]
    if len({option.text for option in options}) < rasch.OPTIONS:
        return None
    return replace(item, options=options, instruction=layout.unnumbered_instruction)


def ranked(belief: Belief, difficulties: Sequence[Estimate] | Floats, rng: random.Random) -> list[int]:
    """The items' places, the most telling first."""
    order = np.argsort(-belief.usefulness(*np.asarray(difficulties).T)).tolist()
    best = order[:SHORTLIST]
    return rng.sample(best, len(best)) + order[SHORTLIST:]
