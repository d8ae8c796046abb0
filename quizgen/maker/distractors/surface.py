"""Every way in which the key could stand out on the page must be shared by some distractors."""

from collections.abc import Callable
from functools import cache
from itertools import islice

from lexicon import spelling
from lexicon.counts.usage import Usage
from lexicon.dictionary.words import Entry
from lexicon.script import kanji_in, script_of
from quizgen.maker import thresholds
from quizgen.maker.keys.ranking import Key
from quizgen.maker.sentences.slots import inflect


class SurfaceQuotas:
    def __init__(self, target: Entry, key: Key, grade: int, usage: Usage) -> None:
        self.grade, self._slot, self._usage = grade, key.slot, usage
        self.base, self._shown_length = cache(self._base), cache(self._measure)
        self._target, shown_key = self.base(target), self.base(key.entry)
        self.script, self._length = script_of(shown_key), self._shown_length(key.entry)
        self.shared_kanji = kanji_in(self._target) if self.shares_kanji(key.entry) else set()
        alike = thresholds.SAME_SCRIPT_AS_A_LOANWORD if self.script == "katakana" else thresholds.SAME_SCRIPT
        self._quotas: list[tuple[Callable[[Entry], bool], int]] = [
            (lambda entry: self._shown_length(entry) >= self._length, 1),
            (lambda entry: self._shown_length(entry) <= self._length, 1),
            (lambda entry: script_of(self.base(entry)) == self.script, alike),
        ]
        if len(shown_key) == len(self._target):
            self._quotas.append(
                (lambda entry: self._shown_length(entry) == self._length, thresholds.SAME_LENGTH)
            )
        if self.shared_kanji:
            self._quotas.append((self.shares_kanji, 1))
        if key.slot.pos != "verb" and shown_key[-2:] == self._target[-2:]:
            self._quotas.append((lambda entry: self.base(entry)[-2:] == shown_key[-2:], 1))

    def _base(self, entry: Entry) -> str:
        return spelling.for_grade(entry, self.grade)

    def shares_kanji(self, entry: Entry) -> bool:
        return bool(kanji_in(self.base(entry)) & kanji_in(self._target))

    def _measure(self, entry: Entry) -> int:
        return len(inflect(entry, self.base(entry), self._slot, self._usage) or "")

    def can_be_met(self, entries: list[Entry]) -> bool:
        return all(sum(map(test, entries)) >= needed for test, needed in self._quotas)

    def needed(self, entries: list[Entry], each: int) -> list[Entry]:
        """The first few entries that would count toward each quota."""
        return [entry for test, _ in self._quotas for entry in islice(filter(test, entries), each)]

    def leave_room(self, chosen: list[Entry]) -> bool:
        """Whether the places still open could meet every quota."""
        if abs(self._shown_length(chosen[-1]) - self._length) > thresholds.MAX_LENGTH_GAP:
            return False
        return all(sum(map(test, chosen)) + 3 - len(chosen) >= needed for test, needed in self._quotas)
