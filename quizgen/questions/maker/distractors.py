"""Wrong options: near enough to tempt, clearly wrong, and not to be told from the key by their looks."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

import numpy as np

from lexicon import glosses, spelling
from lexicon.script import kanji_in, script_of
from lexicon.words import Entry
from quizgen.questions.maker import appeal
from quizgen.questions.maker.candidates import are_antonyms, grade_of, is_same_word
from quizgen.questions.maker.evidence import Witnesses, particle_share
from quizgen.questions.maker.key import Key, can_fill, takes_form
from quizgen.questions.maker.looks import Looks
from quizgen.questions.maker.order import Difficulty
from quizgen.questions.maker.weights import scorer

# The most similar to the target or key that a distractor may be (1 is a synonym's similarity). The band
# reaches down from there as far as it must to hold LOOKED_AT words, but not below FLOOR.
CEILINGS: dict[Difficulty, float] = {"easy": 0.35, "standard": 0.85, "hard": 1.0}
# The highest chance that a distractor is defensible or ungrammatical, and what that chance weighs against
# its chance of tempting.
MAX_RISK = 0.07
FAULT_COST = 7
# A word less likely than this to tempt is absurd beside the key, and so points to it.
MIN_TEMPTING = 0.1
# How many words of the band get the full evidence.
WEIGHED = 12
# The spread of the seed's say in a word's merit.
LUCK = 0.02
FLOOR = 0.15
LOOKED_AT = 30
ON_TOPIC = 25
LOOK_ALIKES = 15
SIBLINGS = 10
# Being a sibling concept in WordNet counts for this much more chance of tempting.
SIBLING_BONUS = 0.1
MIN_PARTICLE_SHARE = 0.04
MIN_SURU_SHARE = 0.12


def _kinds(entry: Entry) -> list[str]:
    """Words of one kind inflect alike."""
    main = "adj-na" if entry.pos == "adjective" and "adj-na" in entry.tags else entry.pos
    # しばらくする is in the dictionary, but is no verb to set beside others.
    takes_suru = "vs" in entry.tags and (entry.pos == "noun" or "on-mim" in entry.tags)
    return [main, "vs"] if takes_suru else [main]


def _kind_of(key: Key) -> str:
    if key.slot.pos == key.entry.pos:
        return _kinds(key.entry)[0]
    return "vs" if key.slot.pos == "verb" else "adj-na"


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


def _topics(entries: list[Entry], witnesses: Witnesses) -> np.ndarray:
    return np.hstack([witnesses.topics.spellings(entries), witnesses.topics.senses(entries)[:, 0]])


class _Pool:
    """The words of one kind, as arrays."""

    def __init__(self, entries: list[Entry], witnesses: Witnesses) -> None:
        self.entries = entries
        self.matrix = witnesses.chosen.matrix(entries)
        self.habits = np.array([witnesses.usage.habits(entry.key) for entry in entries])
        self.topics = _topics(entries, witnesses)
        self.grades = np.array([min(grade_of(entry), 4) for entry in entries])
        self.with_kanji: dict[str, list[int]] = defaultdict(list)
        self.with_key: dict[str, list[int]] = defaultdict(list)
        for row, entry in enumerate(entries):
            self.with_key[entry.key].append(row)
            for kanji in kanji_in(entry.spelling):
                self.with_kanji[kanji].append(row)
        self.scripts, self.lengths = cache(self._scripts), cache(self._lengths)

    def _scripts(self, grade: int) -> np.ndarray:
        return np.array([script_of(spelling.for_grade(entry, grade)) for entry in self.entries])

    def _lengths(self, grade: int) -> np.ndarray:
        return np.array([len(spelling.for_grade(entry, grade)) for entry in self.entries])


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
        band = [e for e in self.in_band(target, key, looks, difficulty) if e.spelling not in barred]

        def complete(entries: list[Entry], chosen: list[Entry], start: int) -> Iterator[list[Entry]]:
            if len(chosen) == 3:
                yield chosen
                return
            possible = (
                place
                for place, entry in enumerate(entries[start:], start)
                if looks.leave_room([*chosen, entry])
                and not any(self._are_linked(entry, other) for other in chosen)
            )
            for place in islice(possible, 4):
                yield from complete(entries, [*chosen, entries[place]], place + 1)

        for weighed in (WEIGHED, 4 * WEIGHED):
            if found := next(complete(self._by_merit(target, key, band, looks, rng, weighed), [], 0), None):
                return found
        return None

    def ranked(self, target: Entry, key: Key, grade: int, count: int) -> list[Entry]:
        looks = Looks(target, key, grade, self._witnesses.usage)
        band = self.in_band(target, key, looks, "standard")
        return self._by_merit(target, key, band, looks, random.Random(0), max(count, WEIGHED))[:count]

    def _by_merit(
        self,
        target: Entry,
        key: Key,
        band: list[Entry],
        looks: Looks,
        rng: random.Random,
        weighed: int,
    ) -> list[Entry]:
        """The safe words of the band, by their chance of tempting less the cost of a fault."""
        if not band:
            return []
        siblings = self._siblings(target)
        luck = {entry: rng.gauss(0, LUCK) + SIBLING_BONUS * (entry.key in siblings) for entry in band}
        glances = dict(zip(band, appeal.at_a_glance(target, key, band, self._witnesses), strict=True))
        rows = list(glances.values())
        promise = dict(
            zip(band, scorer("promising")(rows) - FAULT_COST * scorer("suspect")(rows), strict=True)
        )
        ordered = sorted(band, key=lambda entry: -promise[entry] - luck[entry])
        is_clear = cache(lambda entry: self.is_clear(target, key, entry))
        chosen = chain(
            islice(filter(is_clear, ordered), weighed), filter(is_clear, looks.needed(ordered, weighed // 3))
        )
        entries = list(dict.fromkeys(chosen))
        rows = appeal.in_full(target, key, entries, [glances[entry] for entry in entries], self._witnesses)
        merits = {
            entry: tempting - FAULT_COST * risk + luck[entry]
            for entry, tempting, risk in zip(
                entries, scorer("tempting")(rows), scorer("faulty")(rows), strict=True
            )
            if risk <= MAX_RISK and tempting >= MIN_TEMPTING
        }
        return sorted(merits, key=lambda entry: -merits[entry])

    def _siblings(self, target: Entry) -> set[str]:
        wordnet = self._witnesses.wordnet
        return set() if wordnet is None else wordnet.siblings(target.key)

    def in_band(self, target: Entry, key: Key, looks: Looks, difficulty: Difficulty) -> list[Entry]:
        """The nearest words under the ceiling that are of the key's kind and level and fit the slot."""
        witnesses, usage = self._witnesses, self._witnesses.usage
        pool = self._pools.get(_kind_of(key))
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
        below = similarity <= CEILINGS[difficulty]
        allowed = below & (similarity >= min(FLOOR, CEILINGS[difficulty] / 4))
        allowed &= (pool.grades <= hardest) & (pool.grades >= key_grade - 3)
        habits = usage.habits(target.key) + usage.habits(key.entry.key)
        nearness = 0.6 * to_target + 0.4 * to_key + 0.25 * (pool.habits @ habits)
        on_topic = nearness + 0.4 * (pool.topics @ _topics([target, key.entry], witnesses).sum(axis=0))
        inside = np.flatnonzero(allowed)
        nearest, ordered = (inside[np.argsort(-scores[inside])] for scores in (nearness, on_topic))
        # A word that has one of the target's kanji tempts by its looks, however far its meaning.
        with_kanji = [
            row
            for kanji in sorted(kanji_in(looks.base(target)))
            for row in pool.with_kanji.get(kanji, ())
            if below[row] and pool.grades[row] <= hardest + bool(looks.shared_kanji)
        ]
        sibling_rows = [row for word in self._siblings(target) for row in pool.with_key.get(word, ())]
        rows = chain(
            nearest[:LOOKED_AT],
            ordered[:ON_TOPIC],
            ordered[pool.scripts(looks.grade)[ordered] == looks.script][:LOOK_ALIKES],
            ordered[pool.lengths(looks.grade)[ordered] == len(looks.base(key.entry))][:LOOK_ALIKES],
            sorted(with_kanji, key=lambda row: -on_topic[row])[:LOOK_ALIKES],
            ordered[np.isin(ordered, sibling_rows)][:SIBLINGS],
        )
        entries = dict.fromkeys(pool.entries[row] for row in rows)
        linked = witnesses.candidates.linked(target) | witnesses.candidates.linked(key.entry)
        return [entry for entry in entries if entry not in linked and self._fits(target, key, entry)]

    def _fits(self, target: Entry, key: Key, entry: Entry) -> bool:
        """Grammar only: the inflection exists, and real text gives the word the particles around the slot."""
        usage, slot = self._witnesses.usage, key.slot
        if not takes_form(entry, slot, self._witnesses):
            return False
        if slot.pos == "verb" != entry.pos and usage.share_after(entry.key, "為る") < MIN_SURU_SHARE:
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

    def is_clear(self, target: Entry, key: Key, entry: Entry) -> bool:
        """No dictionary gives it the meaning of the target or the key, or a broader or narrower one."""
        rivals = (target, key.entry)
        if entry in rivals or any(self._are_linked(word, entry) for word in rivals):
            return False
        return any(are_antonyms(word, entry) for word in rivals) or not any(
            self._defines(word, entry) or self._defines(entry, word) for word in rivals
        )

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
