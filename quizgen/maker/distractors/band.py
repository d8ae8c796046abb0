"""The band of the chosen model's similarity that distractors are drawn from."""

from collections import defaultdict
from functools import cache
from itertools import chain

import numpy as np

from embeddings.store import UnitRows
from lexicon import spelling
from lexicon.dictionary.words import Entry
from lexicon.script import kanji_in, script_of
from quizgen.maker import indexes, thresholds
from quizgen.maker.distractors.surface import SurfaceQuotas
from quizgen.maker.evidence.features import Features
from quizgen.maker.keys.ranking import Key
from quizgen.maker.order import Difficulty
from quizgen.maker.sentences import grammar
from quizgen.maker.words.candidates import grade_of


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
        and entry.grade <= spelling.N3
        and len(entry.senses) > 2
        and script_of(entry.spelling) == "hiragana"
    )


def _topics(entries: list[Entry], features: Features) -> np.ndarray:
    return np.hstack([features.topics.spellings(entries), features.topics.senses(entries)[:, 0]])


class _Pool:
    """The words of one kind, as arrays."""

    def __init__(self, entries: list[Entry], features: Features) -> None:
        self.entries = entries
        self.matrix = UnitRows(features.chosen.vectors, (entry.normal_form for entry in entries))
        self.habits = np.array([features.usage.habits(entry.normal_form) for entry in entries])
        self.topics = _topics(entries, features)
        self.grades = np.array([min(grade_of(entry), spelling.N1) for entry in entries])
        self.with_kanji: dict[str, list[int]] = defaultdict(list)
        self.with_normal_form: dict[str, list[int]] = defaultdict(list)
        for row, entry in enumerate(entries):
            self.with_normal_form[entry.normal_form].append(row)
            for kanji in kanji_in(entry.spelling):
                self.with_kanji[kanji].append(row)
        self.scripts, self.lengths = cache(self._scripts), cache(self._lengths)

    def _scripts(self, grade: int) -> np.ndarray:
        return np.array([script_of(spelling.for_grade(entry, grade)) for entry in self.entries])

    def _lengths(self, grade: int) -> np.ndarray:
        return np.array([len(spelling.for_grade(entry, grade)) for entry in self.entries])


class Band:
    def __init__(self, features: Features) -> None:
        self._features = features
        self._pool = cache(self._pool_of)

    def _by_kind(self) -> dict[str, list[int]]:
        features, by_kind = self._features, defaultdict(list)
        for entry in features.candidates.options:
            known = (entry.level or entry.commonness == 3) and features.usage.total(
                entry.normal_form
            ) >= thresholds.MIN_DISTRACTOR_COUNT
            if known and not _is_grammar(entry):
                for kind in _kinds(entry):
                    by_kind[kind].append(entry.id)
        return by_kind

    def _pool_of(self, kind: str) -> _Pool | None:
        features = self._features
        numbers = indexes.kept("band", self._by_kind, features.lexicon, features.wordbook).get(kind, ())
        entries = list(filter(features.chosen.knows, features.lexicon.numbered(numbers)))
        return _Pool(entries, features) if entries else None

    def siblings(self, target: Entry) -> set[str]:
        wordnet = self._features.wordnet
        return set() if wordnet is None else wordnet.siblings(target.normal_form)

    def around(self, target: Entry, key: Key, quotas: SurfaceQuotas, difficulty: Difficulty) -> list[Entry]:
        """The nearest words under the ceiling that are of the key's kind and level and fit the slot."""
        features, usage = self._features, self._features.usage
        pool = self._pool(_kind_of(key))
        if not pool:
            return []
        to_target, to_key = (features.chosen.to_rows(pool.matrix, word) for word in (target, key.entry))
        grade, key_grade = grade_of(target), grade_of(key.entry)
        # A beginner is not tempted by words of the next level, unless nothing easier is written like the key.
        hardest = (
            spelling.N4
            if grade <= spelling.N4 and quotas.script != "katakana"
            else max(grade, min(key_grade, grade + 1), spelling.N3)
        )
        similarity = np.maximum(to_target, to_key)
        below = similarity <= thresholds.CEILINGS[difficulty]
        allowed = below & (
            similarity >= min(thresholds.FLOOR, thresholds.CEILINGS[difficulty] * thresholds.FLOOR_OF_CEILING)
        )
        allowed &= (pool.grades <= hardest) & (pool.grades >= key_grade - thresholds.MAX_LEVELS_BELOW_KEY)
        habits = usage.habits(target.normal_form) + usage.habits(key.entry.normal_form)
        nearness = (
            thresholds.TARGET_WEIGHT * to_target
            + thresholds.KEY_WEIGHT * to_key
            + thresholds.HABITS_WEIGHT * (pool.habits @ habits)
        )
        on_topic = nearness + thresholds.TOPIC_WEIGHT * (
            pool.topics @ _topics([target, key.entry], features).sum(axis=0)
        )
        inside = np.flatnonzero(allowed)
        nearest, ordered = (inside[np.argsort(-scores[inside])] for scores in (nearness, on_topic))
        # A word that has one of the target's kanji tempts by its looks, however far its meaning.
        with_kanji = [
            row
            for kanji in sorted(kanji_in(quotas.base(target)))
            for row in pool.with_kanji.get(kanji, ())
            if below[row] and pool.grades[row] <= hardest + bool(quotas.shared_kanji)
        ]
        sibling_rows = [row for word in self.siblings(target) for row in pool.with_normal_form.get(word, ())]
        rows = chain(
            nearest[: thresholds.NEAREST],
            ordered[: thresholds.ON_TOPIC],
            ordered[pool.scripts(quotas.grade)[ordered] == quotas.script][: thresholds.LOOK_ALIKES],
            ordered[pool.lengths(quotas.grade)[ordered] == len(quotas.base(key.entry))][
                : thresholds.LOOK_ALIKES
            ],
            sorted(with_kanji, key=lambda row: -on_topic[row])[: thresholds.LOOK_ALIKES],
            ordered[np.isin(ordered, sibling_rows)][: thresholds.SIBLINGS],
        )
        entries = dict.fromkeys(pool.entries[row] for row in rows)
        linked = features.candidates.links(target) | features.candidates.links(key.entry)
        return [
            entry
            for entry in entries
            if entry.id not in linked
            and grammar.can_distract(entry, target, key.entry, key.slot, key.sentence, features)
        ]
