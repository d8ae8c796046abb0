"""Wrong options: near enough to tempt, clearly wrong, and not to be told from the key by their looks."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from lexicon.dictionary import glosses
from lexicon.dictionary.words import Entry
from quizgen.maker import thresholds
from quizgen.maker.distractors import temptation
from quizgen.maker.distractors.band import Band
from quizgen.maker.distractors.surface import SurfaceQuotas
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.scorers import scorer
from quizgen.maker.keys.ranking import Key
from quizgen.maker.order import Difficulty
from quizgen.maker.words.candidates import are_antonyms, is_same_word


class Distractors:
    def __init__(self, features: Features) -> None:
        self._features, self._band = features, Band(features)

    def choose(
        self,
        target: Entry,
        key: Key,
        grade: int,
        difficulty: Difficulty,
        rng: random.Random,
        barred: set[str],
    ) -> list[Entry] | None:
        """The most tempting three that go together, or None. `grade` sets how words are spelt."""
        quotas = SurfaceQuotas(target, key, grade, self._features.usage)
        band = [e for e in self._band.around(target, key, quotas, difficulty) if e.spelling not in barred]

        def complete(entries: list[Entry], chosen: list[Entry], start: int) -> Iterator[list[Entry]]:
            if len(chosen) == 3:
                yield chosen
                return
            possible = (
                place
                for place, entry in enumerate(entries[start:], start)
                if quotas.leave_room([*chosen, entry])
                and not any(self._are_linked(entry, other) for other in chosen)
            )
            for place in islice(possible, thresholds.TRIED_FOR_A_PLACE):
                yield from complete(entries, [*chosen, entries[place]], place + 1)

        for weighed in thresholds.WEIGHED if quotas.can_be_met(band) else ():
            if found := next(complete(self._by_merit(target, key, band, quotas, rng, weighed), [], 0), None):
                return found
        return None

    def ranked(self, target: Entry, key: Key, grade: int, count: int) -> list[Entry]:
        quotas = SurfaceQuotas(target, key, grade, self._features.usage)
        band = self._band.around(target, key, quotas, "standard")
        return self._by_merit(target, key, band, quotas, random.Random(0), max(count, thresholds.WEIGHED[0]))[
            :count
        ]

    def _by_merit(
        self,
        target: Entry,
        key: Key,
        band: list[Entry],
        quotas: SurfaceQuotas,
        rng: random.Random,
        weighed: int,
    ) -> list[Entry]:
        """The safe words of the band, by their chance of tempting less the cost of a fault."""
        if not band:
            return []
        siblings = self._band.siblings(target)
        luck = {
            entry: rng.gauss(0, thresholds.LUCK) + thresholds.SIBLING_BONUS * (entry.normal_form in siblings)
            for entry in band
        }
        glances = dict(zip(band, temptation.at_a_glance(target, key, band, self._features), strict=True))
        rows = list(glances.values())
        promise = dict(
            zip(
                band, scorer("promising")(rows) - thresholds.FAULT_COST * scorer("suspect")(rows), strict=True
            )
        )
        ordered = sorted(band, key=lambda entry: -promise[entry] - luck[entry])
        is_clear = cache(lambda entry: self._is_clear(target, key, entry))
        chosen = chain(
            islice(filter(is_clear, ordered), weighed),
            filter(is_clear, quotas.needed(ordered, int(weighed * thresholds.WEIGHED_FOR_A_QUOTA))),
        )
        entries = list(dict.fromkeys(chosen))
        rows = temptation.in_full(target, key, entries, [glances[entry] for entry in entries], self._features)
        merits = {
            entry: tempting - thresholds.FAULT_COST * risk + luck[entry]
            for entry, tempting, risk in zip(
                entries, scorer("tempting")(rows), scorer("faulty")(rows), strict=True
            )
            if risk <= thresholds.MAX_RISK and tempting >= thresholds.MIN_TEMPTING
        }
        return sorted(merits, key=lambda entry: -merits[entry])

    def _are_linked(self, a: Entry, b: Entry) -> bool:
        """A synonym in any sense, a broader or narrower word, or the same word."""
        features = self._features
        if b.id in features.candidates.links(a) or a.id in features.candidates.links(b) or is_same_word(a, b):
            return True
        wordnet = features.wordnet
        return wordnet is not None and any(
            b.normal_form in kin(a.normal_form)
            for kin in (wordnet.synonyms, wordnet.parents, wordnet.children)
        )

    def _is_clear(self, target: Entry, key: Key, entry: Entry) -> bool:
        """No dictionary gives it the meaning of the target or the key, or a broader or narrower one."""
        rivals = (target, key.entry)
        if entry in rivals or any(self._are_linked(word, entry) for word in rivals):
            return False
        return any(are_antonyms(word, entry) for word in rivals) or not any(
            self._defines(word, entry) or self._defines(entry, word) for word in rivals
        )

    def _defines(self, broad: Entry, narrow: Entry) -> bool:
        """One word's gloss stands inside another's, as `speed` does in `speed per hour`."""
        meaning = self._features.candidates.meanings.of
        inside = meaning(narrow).words
        return any(
            core in inside and core not in glosses.FUNCTION_WORDS for core in meaning(broad).senses[0].weights
        )
