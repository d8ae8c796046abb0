"""Wrong options: near enough to tempt, clearly wrong, and not to be told from the key by their looks."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

import numpy as np

from lexicon import glosses, spelling
from lexicon.script import kanji_in, script_of
from lexicon.usage import Company
from lexicon.words import Entry
from quizgen.questions.maker.candidates import are_antonyms, grade_of, is_same_word
from quizgen.questions.maker.evidence import Features, Witnesses, particle_share
from quizgen.questions.maker.inflection import inflect
from quizgen.questions.maker.key import Key, can_fill
from quizgen.questions.maker.looks import Looks
from quizgen.questions.maker.order import Difficulty
from quizgen.questions.maker.weights import scorer

# The most similar to the target or key that a distractor may be (1 is a synonym's similarity). The band
# reaches down from there as far as it must to hold LOOKED_AT words, but not below FLOOR.
CEILINGS: dict[Difficulty, float] = {"easy": 0.35, "standard": 0.75, "hard": 0.9}
# The highest chance that a learner could defend a distractor.
MAX_RISK: dict[Difficulty, float] = {"easy": 0.04, "standard": 0.09, "hard": 0.12}
FLOOR = 0.15
LOOKED_AT = 40
LOOK_ALIKES = 20
SIBLINGS = 10
# Being a sibling concept in WordNet counts for this much more chance of tempting.
SIBLING_BONUS = 0.1
MIN_PARTICLE_SHARE = 0.04


def _kinds(entry: Entry) -> list[str]:
    """Words of one kind inflect alike."""
    main = "adj-na" if entry.pos == "adjective" and "adj-na" in entry.tags else entry.pos
    # しばらくする is in the dictionary, but is no verb to set beside others.
    takes_suru = "vs" in entry.tags and (entry.pos == "noun" or "on-mim" in entry.tags)
    return [main, "vs"] if takes_suru else [main]


def _is_grammar(entry: Entry) -> bool:
    """A word that needs a construction of its own: いくら, そんなに, こと, ほか."""
    asks = any(
        gloss.startswith(("how ", "what ", "why", "so much", "that much"))
        for gloss in entry.senses[0].glosses
    )
    return asks or (
        entry.pos == "noun"
        and not kanji_in(entry.spelling)
        and entry.grade <= 2
        and len(entry.senses) > 2
        and script_of(entry.spelling) == "hiragana"
    )


class _Pool:
    """The words of one kind, as arrays."""

    def __init__(self, entries: list[Entry], witnesses: Witnesses) -> None:
        self.entries = entries
        self.matrix = witnesses.chosen.matrix(entries)
        self.habits = np.array([witnesses.usage.habits(entry.key) for entry in entries])
        self.grades = np.array([min(grade_of(entry), 4) for entry in entries])
        self.with_kanji: dict[str, list[int]] = defaultdict(list)
        self.with_key: dict[str, list[int]] = defaultdict(list)
        for row, entry in enumerate(entries):
            self.with_key[entry.key].append(row)
            for kanji in kanji_in(entry.spelling):
                self.with_kanji[kanji].append(row)
        self.scripts = cache(self._scripts)

    def _scripts(self, grade: int) -> np.ndarray:
        return np.array([script_of(spelling.for_grade(entry, grade)) for entry in self.entries])


class Distractors:
    def __init__(self, witnesses: Witnesses) -> None:
        self._witnesses = witnesses
        by_kind = defaultdict(list)
        for entry in witnesses.chosen.options:
            known = (entry.level or entry.commonness == 3) and witnesses.usage.total(entry.key) >= 20
            if known and not _is_grammar(entry):
                for kind in _kinds(entry):
                    by_kind[kind].append(entry)
        self._pools = {kind: _Pool(entries, witnesses) for kind, entries in by_kind.items()}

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
        looks = Looks(target, key, grade, self._witnesses.usage)
        entries = [
            e for e in self._by_temptation(target, key, looks, difficulty, rng) if e.spelling not in barred
        ]
        is_safe = cache(lambda entry: self.is_safe(target, key, entry, difficulty))

        def complete(chosen: list[Entry], start: int) -> Iterator[list[Entry]]:
            if len(chosen) == 3:
                yield chosen
                return
            possible = (
                place
                for place, entry in enumerate(entries[start:], start)
                if looks.leave_room([*chosen, entry])
                and is_safe(entry)
                and not any(self._are_linked(entry, other) for other in chosen)
            )
            for place in islice(possible, 4):
                yield from complete([*chosen, entries[place]], place + 1)

        return next(complete([], 0), None)

    def ranked(self, target: Entry, key: Key, grade: int, count: int) -> list[Entry]:
        looks = Looks(target, key, grade, self._witnesses.usage)
        entries = self._by_temptation(target, key, looks, "standard", random.Random(0))
        return list(
            islice((entry for entry in entries if self.is_safe(target, key, entry, "standard")), count)
        )

    def _by_temptation(
        self, target: Entry, key: Key, looks: Looks, difficulty: Difficulty, rng: random.Random
    ) -> list[Entry]:
        entries = self.in_band(target, key, looks, difficulty)
        chances = scorer("tempting")(self.appeal(target, key, entries)).tolist()
        scores = {entry: chance + rng.gauss(0, 0.025) for entry, chance in zip(entries, chances, strict=True)}
        siblings = self._siblings(target)
        return sorted(scores, key=lambda entry: -scores[entry] - SIBLING_BONUS * (entry.key in siblings))

    def _siblings(self, target: Entry) -> set[str]:
        wordnet = self._witnesses.wordnet
        return set() if wordnet is None else wordnet.siblings(target.key)

    def in_band(self, target: Entry, key: Key, looks: Looks, difficulty: Difficulty) -> list[Entry]:
        """The nearest words under the ceiling that are of the key's kind and level and fit the slot."""
        witnesses, usage = self._witnesses, self._witnesses.usage
        pool = self._pools.get("vs" if key.slot.pos == "verb" != key.entry.pos else _kinds(key.entry)[0])
        if not pool:
            return []
        to_target, to_key = (witnesses.chosen.to_rows(pool.matrix, word) for word in (target, key.entry))
        grade, key_grade = grade_of(target), grade_of(key.entry)
        # A beginner is not tempted by words of the next level, unless nothing easier is written like the key.
        hardest = (
            spelling.N4
            if grade <= spelling.N4 and looks.script != "katakana"
            else max(grade, min(key_grade, grade + 1), spelling.N3)
        )
        similarity = np.maximum(to_target, to_key)
        allowed = (similarity <= CEILINGS[difficulty]) & (similarity >= min(FLOOR, CEILINGS[difficulty] / 4))
        allowed &= (pool.grades <= hardest) & (pool.grades >= key_grade - 3)
        habits = usage.habits(target.key) + usage.habits(key.entry.key)
        nearness = 0.6 * to_target + 0.4 * to_key + 0.25 * (pool.habits @ habits)
        ordered = np.argsort(-nearness)
        ordered = ordered[allowed[ordered]]
        with_kanji = [row for kanji in looks.shared_kanji for row in pool.with_kanji.get(kanji, ())]
        sibling_rows = [row for word in self._siblings(target) for row in pool.with_key.get(word, ())]
        rows = chain(
            ordered[:LOOKED_AT],
            ordered[pool.scripts(looks.grade)[ordered] == looks.script][:LOOK_ALIKES],
            ordered[np.isin(ordered, with_kanji)][:LOOK_ALIKES],
            ordered[np.isin(ordered, sibling_rows)][:SIBLINGS],
        )
        entries = dict.fromkeys(pool.entries[row] for row in rows)
        linked = witnesses.candidates.linked(target) | witnesses.candidates.linked(key.entry)
        return [entry for entry in entries if entry not in linked and self._fits(target, key, entry)]

    def appeal(self, target: Entry, key: Key, entries: list[Entry]) -> list[Features]:
        """What makes each word tempting. Cheaper than the evidence for a pair, since there are many."""
        witnesses, usage = self._witnesses, self._witnesses.usage
        ties: list[Company] = (
            [c for tie in key.sentence.companies(usage) for c in tie if c.total] if key.sentence else []
        )
        largest = max(ties, key=lambda company: company.total, default=None)
        return [
            {
                "near the target": witnesses.refined.between(target, entry) or 0,
                "near the key": witnesses.refined.between(key.entry, entry) or 0,
                "near the target in text": witnesses.raw.between(target, entry) or 0,
                "near the key in text": witnesses.raw.between(key.entry, entry) or 0,
                "habits of the target": float(usage.habits(target.key) @ usage.habits(entry.key)),
                "habits of the key": float(usage.habits(key.entry.key) @ usage.habits(entry.key)),
                "seen here": math.log1p(sum(company.count(entry.key) for company in ties)),
                "suits the company": largest.likeness(entry.key) if largest else 0.3,
                "in a sentence": bool(key.sentence),
                "kanji of the target": bool(kanji_in(target.spelling) & kanji_in(entry.spelling)),
                "kanji of the key": bool(kanji_in(key.entry.spelling) & kanji_in(entry.spelling)),
                "easier": grade_of(target) - grade_of(entry),
                "loanword": script_of(entry.spelling) == "katakana",
                "frequency": math.log(usage.total(entry.key)),
                "verb": key.slot.pos == "verb",
            }
            for entry in entries
        ]

    def _fits(self, target: Entry, key: Key, entry: Entry) -> bool:
        """Grammar only: the inflection exists, and real text gives the word the particles around the slot."""
        usage, slot = self._witnesses.usage, key.slot
        if not inflect(entry, entry.spelling, slot, usage):
            return False
        if slot.pos == "verb" and entry.pos != "verb" and usage.share_after(entry.key, "為る") < 0.08:
            return False
        if "adj-na" in _kinds(entry) and usage.share_after(entry.key, "だ") < 0.25:
            return False
        if slot.pos == "adverb" and _needs_negation(entry) and not _needs_negation(target):
            return False
        if not key.sentence:
            return True
        if not can_fill(entry, key.sentence, self._witnesses):
            return False
        if slot.pos == "verb" and not _takes_the_same_object(target, entry):
            return False
        if slot.form == "passive" and usage.share_before("を", entry.key) < 0.25:
            return False
        usual = min(particle_share(word, key.sentence, usage) for word in (target, key.entry))
        return particle_share(entry, key.sentence, usage) >= max(0.4 * usual, min(MIN_PARTICLE_SHARE, usual))

    def _are_linked(self, a: Entry, b: Entry) -> bool:
        """A synonym in any sense, a broader or narrower word, or the same word."""
        witnesses = self._witnesses
        if b in witnesses.candidates.linked(a) or a in witnesses.candidates.linked(b) or is_same_word(a, b):
            return True
        wordnet = witnesses.wordnet
        return wordnet is not None and any(
            b.key in kin(a.key) for kin in (wordnet.synonyms, wordnet.parents, wordnet.children)
        )

    def is_safe(self, target: Entry, key: Key, entry: Entry, difficulty: Difficulty) -> bool:
        rivals = (target, key.entry)
        if entry in rivals or any(self._are_linked(word, entry) for word in rivals):
            return False
        if any(are_antonyms(word, entry) for word in rivals):
            return True
        if any(self._defines(word, entry) or self._defines(entry, word) for word in rivals):
            return False
        risk = scorer("defensible")
        return all(risk([self._witnesses.pair(word, entry)])[0] <= MAX_RISK[difficulty] for word in rivals)

    def _defines(self, broad: Entry, narrow: Entry) -> bool:
        """One word's gloss stands inside another's, as `speed` does in `speed per hour`."""
        meaning = self._witnesses.candidates.meanings.of
        inside = meaning(narrow).words
        return any(
            core in inside and core not in glosses.FUNCTION_WORDS for core in meaning(broad).senses[0].weights
        )


def _needs_negation(entry: Entry) -> bool:
    main = entry.senses[0]
    return "neg" in main.note or any(
        gloss.startswith(("(not", "not ", "never")) for gloss in main.glosses[:2]
    )


def _takes_the_same_object(target: Entry, entry: Entry) -> bool:
    voices = [word.senses[0].voices for word in (target, entry)]
    return not all(voices) or voices[0] <= voices[1] or len(voices[0]) == 2
