"""Wrong options: near enough to tempt, clearly wrong, and not to be told from the key by their looks."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from lexicon import glosses, spelling
from lexicon.script import hiragana, kanji_in, script_of
from lexicon.words import Entry
from quizgen.questions.maker.candidates import are_antonyms, grade_of, is_same_word
from quizgen.questions.maker.evidence import Witnesses, particle_share
from quizgen.questions.maker.inflection import inflect
from quizgen.questions.maker.key import Key, can_fill
from quizgen.questions.maker.order import Difficulty
from quizgen.questions.maker.weights import scorer

# The similarity to the target and key that each difficulty aims at, and the most it allows (1: a synonym's).
BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.12, 0.3),
    "standard": (0.45, 0.7),
    "hard": (0.65, 0.85),
}
# The highest chance that a learner could defend a distractor.
MAX_RISK: dict[Difficulty, float] = {"easy": 0.05, "standard": 0.1, "hard": 0.15}
LOOKED_AT = 150
MIN_PARTICLE_SHARE = 0.04


def _kind(entry: Entry) -> tuple[str, bool]:
    """Words of one kind inflect alike."""
    return entry.pos, entry.pos == "adjective" and "adj-na" in entry.tags


class Distractors:
    def __init__(self, witnesses: Witnesses) -> None:
        self._witnesses = witnesses
        self._options = witnesses.refined.options
        self._grades = np.array([grade_of(entry) for entry in self._options])
        self._listed = np.array([bool(entry.level) for entry in self._options])
        self._suru = np.array(["vs" in entry.tags for entry in self._options])
        self._habits = np.array([witnesses.usage.habits(entry.key) for entry in self._options])
        kinds = [_kind(entry) for entry in self._options]
        self._of_kind = {kind: np.array([other == kind for other in kinds]) for kind in set(kinds)}
        self._with_kanji: dict[str, list[int]] = {}
        for row, entry in enumerate(self._options):
            for kanji in kanji_in(entry.spelling):
                self._with_kanji.setdefault(kanji, []).append(row)

    def choose(
        self,
        target: Entry,
        key: Key,
        grade: int,
        difficulty: Difficulty,
        rng: random.Random,
        barred: set[str],
    ) -> list[Entry] | None:
        """Three, or None if the model has no three that are safe. `grade` sets how words are spelt."""
        looks = _Looks(target, key, grade, self._witnesses)
        chosen: list[Entry] = []
        for entry in self._in_band(target, key, looks, difficulty, rng):
            if (
                entry.spelling not in barred
                and looks.leave_room([*chosen, entry])
                and not any(self._are_linked(entry, other) for other in chosen)
                and self._is_safe(target, key, entry, difficulty)
            ):
                chosen.append(entry)
                if len(chosen) == 3:
                    return chosen
        return None

    def ranked(self, target: Entry, key: Key, grade: int, count: int) -> list[Entry]:
        looks = _Looks(target, key, grade, self._witnesses)
        band = self._in_band(target, key, looks, "standard", random.Random(0))
        return list(islice((entry for entry in band if self._is_safe(target, key, entry, "standard")), count))

    def _in_band(
        self, target: Entry, key: Key, looks: "_Looks", difficulty: Difficulty, rng: random.Random
    ) -> Iterator[Entry]:
        """Words of the key's kind and about its level that fit the slot, the most tempting first."""
        witnesses, usage = self._witnesses, self._witnesses.usage
        aim, ceiling = BANDS[difficulty]
        to_target, to_key = witnesses.refined.to_options(target), witnesses.refined.to_options(key.entry)
        nearness = np.maximum(to_target, to_key)
        key_grade = min(grade_of(key.entry), 4)
        allowed = self._of_kind.get(_kind(key.entry), False) & (nearness <= ceiling)
        allowed &= (self._grades <= max(key_grade, min(grade_of(target), 4), 1)) & (
            self._grades >= key_grade - 2
        )
        if key.slot.pos == "verb" and key.entry.pos != "verb":
            allowed &= self._suru
        score = (
            -np.abs(nearness - aim)
            + 0.4 * self._habits @ (usage.habits(target.key) + usage.habits(key.entry.key)) / 2
        )
        score += -0.04 * np.abs(self._grades - key_grade) - 0.15 * ~self._listed
        score += np.random.default_rng(rng.getrandbits(32)).normal(0, 0.03, len(score))
        look_alikes = [row for kanji in looks.shared_kanji for row in self._with_kanji.get(kanji, [])]
        score[look_alikes] += 0.6
        rows = np.flatnonzero(allowed)
        ordered = (int(row) for row in rows[np.argsort(-score[rows])])
        alike = islice((row for row in ordered if looks.has_script(self._options[row])), LOOKED_AT)
        companies = (
            [c for tie in key.sentence.companies(usage) for c in tie if c.total] if key.sentence else []
        )

        def temptation(row: int) -> float:
            entry = self._options[row]
            seen = sum(company.count(entry.key) for company in companies)
            return float(score[row]) + 0.06 * min(math.log1p(seen), 2.5) + 0.08 * looks.has_length(entry)

        for row in sorted(alike, key=temptation, reverse=True):
            if self._fits(target, key, self._options[row]):
                yield self._options[row]

    def _fits(self, target: Entry, key: Key, entry: Entry) -> bool:
        """Grammar only: the inflection exists, and real text gives the word the particles around the slot."""
        usage, slot = self._witnesses.usage, key.slot
        if not inflect(entry, entry.spelling, slot, usage) or usage.total(entry.key) < 20:
            return False
        if slot.pos == "verb" and entry.pos != "verb" and usage.share_after(entry.key, "為る") < 0.08:
            return False
        if _kind(entry) == ("adjective", True) and usage.share_after(entry.key, "だ") < 0.25:
            return False
        if slot.pos == "adverb" and _needs_negation(entry) and not _needs_negation(target):
            return False
        if not key.sentence:
            return True
        if not can_fill(target, entry, key.sentence, self._witnesses):
            return False
        if slot.pos == "verb" and not _takes_the_same_object(target, entry):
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

    def _is_safe(self, target: Entry, key: Key, entry: Entry, difficulty: Difficulty) -> bool:
        rivals = (target, key.entry)
        if entry in rivals or any(self._are_linked(word, entry) for word in rivals):
            return False
        if any(are_antonyms(word, entry) for word in rivals):
            return True
        if any(self._defines(word, entry) or self._defines(entry, word) for word in rivals):
            return False
        risks = scorer("defensible")([self._witnesses.pair(word, entry) for word in rivals])
        return bool(risks.max() <= MAX_RISK[difficulty])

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
    voices = [{"vt", "vi"}.intersection(word.tags) for word in (target, entry)]
    return not all(voices) or voices[0] <= voices[1] or len(voices[0]) == 2


class _Looks:
    """Every way in which the key could stand out on the page must be shared by some distractors."""

    def __init__(self, target: Entry, key: Key, grade: int, witnesses: Witnesses) -> None:
        self._grade, self._slot, self._usage = grade, key.slot, witnesses.usage
        self._key = key.entry
        shown_target, shown_key = self._base(target), self._base(key.entry)
        self._script, self._length = script_of(shown_key), len(self._shown(key.entry))
        self.shared_kanji = kanji_in(shown_target) if kanji_in(shown_target) & kanji_in(shown_key) else set()
        self._sounds = {hiragana(target.reading), hiragana(key.entry.reading)}
        self._quotas: list[tuple[Callable[[Entry], bool], int]] = [
            (lambda entry: len(self._shown(entry)) >= self._length, 1),
            (lambda entry: len(self._shown(entry)) <= self._length, 1),
        ]
        if len(shown_key) == len(shown_target):
            self._quotas.append((self.has_length, 2))
        if self.shared_kanji:
            self._quotas.append((lambda entry: bool(kanji_in(self._base(entry)) & self.shared_kanji), 2))
        if key.slot.pos != "verb" and shown_key[-2:] == shown_target[-2:]:
            self._quotas.append((lambda entry: self._base(entry)[-2:] == shown_key[-2:], 1))

    def _base(self, entry: Entry) -> str:
        return spelling.for_grade(entry, self._grade)

    def _shown(self, entry: Entry) -> str:
        return inflect(entry, self._base(entry), self._slot, self._usage) or ""

    def has_script(self, entry: Entry) -> bool:
        return script_of(self._base(entry)) == self._script

    def has_length(self, entry: Entry) -> bool:
        return len(self._shown(entry)) == self._length

    def leave_room(self, chosen: list[Entry]) -> bool:
        """Whether the places still open could meet every quota."""
        if abs(len(self._shown(chosen[-1])) - self._length) > 2:
            return False
        return all(sum(map(test, chosen)) + 3 - len(chosen) >= needed for test, needed in self._quotas)
