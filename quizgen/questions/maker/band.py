"""The band of the chosen model's similarity that distractors are drawn from."""

from collections import defaultdict
from functools import cache
from itertools import chain

import numpy as np

from lexicon import spelling
from lexicon.script import kanji_in, script_of
from lexicon.words import Entry
from quizgen.questions.maker import grammar
from quizgen.questions.maker.candidates import grade_of
from quizgen.questions.maker.evidence import Witnesses
from quizgen.questions.maker.key import Key
from quizgen.questions.maker.looks import Looks
from quizgen.questions.maker.order import Difficulty

# The most similar to the target or key that a distractor may be (1 is a synonym's similarity). The band
# reaches down from there as far as it must to hold the words counted below, but not below FLOOR.
CEILINGS: dict[Difficulty, float] = {"easy": 0.35, "standard": 0.85, "hard": 1.0}
FLOOR = 0.15
NEAREST = 30
ON_TOPIC = 25
LOOK_ALIKES = 15
SIBLINGS = 10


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


class Band:
    def __init__(self, witnesses: Witnesses) -> None:
        self._witnesses = witnesses
        by_kind = defaultdict(list)
        for entry in witnesses.chosen.options:
            known = (entry.level or entry.commonness == 3) and witnesses.usage.total(entry.key) >= 20
            if known and not _is_grammar(entry):
                for kind in _kinds(entry):
                    by_kind[kind].append(entry)
        self._pools = {kind: _Pool(entries, witnesses) for kind, entries in by_kind.items()}

    def siblings(self, target: Entry) -> set[str]:
        wordnet = self._witnesses.wordnet
        return set() if wordnet is None else wordnet.siblings(target.key)

    def around(self, target: Entry, key: Key, looks: Looks, difficulty: Difficulty) -> list[Entry]:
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
        sibling_rows = [row for word in self.siblings(target) for row in pool.with_key.get(word, ())]
        rows = chain(
            nearest[:NEAREST],
            ordered[:ON_TOPIC],
            ordered[pool.scripts(looks.grade)[ordered] == looks.script][:LOOK_ALIKES],
            ordered[pool.lengths(looks.grade)[ordered] == len(looks.base(key.entry))][:LOOK_ALIKES],
            sorted(with_kanji, key=lambda row: -on_topic[row])[:LOOK_ALIKES],
            ordered[np.isin(ordered, sibling_rows)][:SIBLINGS],
        )
        entries = dict.fromkeys(pool.entries[row] for row in rows)
        linked = witnesses.candidates.linked(target) | witnesses.candidates.linked(key.entry)
        return [
            entry
            for entry in entries
            if entry not in linked
            and grammar.can_distract(entry, target, key.entry, key.slot, key.sentence, witnesses)
        ]
