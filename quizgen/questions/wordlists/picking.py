"""The rows of the page on which a teacher checks a list, and what they pick there."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from lexicon.dictionary.words import Entry
from quizgen.questions.labels import REASONS
from quizgen.questions.wordlists.choices import ReadLine

# Django refuses a form of more than 1,000 fields. The lines that must have a choice get theirs first.
MAX_CHOICES = 800


@dataclass(frozen=True)
class Word:
    id: int
    name: str
    meaning: str
    is_picked: bool


@dataclass(frozen=True)
class Row:
    number: int
    choice: ReadLine
    words: list[Word]
    can_choose: bool
    is_held_back: bool

    @property
    def needs_choice(self) -> bool:
        return self.can_choose and not self.choice.line.skipped and not any(w.is_picked for w in self.words)

    @property
    def note(self) -> str:
        entry = self.choice.entry
        if self.is_held_back:
            return str(REASONS["held-back"])
        if entry:
            return "" if entry.id in self.choice.lexicon.by_id else str(REASONS["uncommon"])
        return (
            "" if self.choice.reason == "ambiguous" and self.can_choose else str(REASONS[self.choice.reason])
        )


def picks(posted: Mapping[str, object]) -> dict[int, int]:
    found = (re.fullmatch(r"line(\d{1,6})=(\d{1,9})", f"{name}={posted[name]}", re.ASCII) for name in posted)
    return {int(match[1]): int(match[2]) for match in found if match}


def rows(choices: list[ReadLine], picked: Mapping[int, int], held_back: Collection[str]) -> list[Row]:
    open_to_choice = [
        n for n, choice in enumerate(choices) if len(choice.found.possible) > bool(choice.entry)
    ]
    offered = set(sorted(open_to_choice, key=lambda n: bool(choices[n].entry))[:MAX_CHOICES])
    found = []
    for number, choice in enumerate(choices):
        taken = picked.get(number, choice.entry.id if choice.entry else 0)
        entries = choice.found.possible if number in offered else filter(None, [choice.entry])
        words = [Word(e.id, choice.name(e), _meaning(choice, e), e.id == taken) for e in entries]
        found.append(Row(number, choice, words, number in offered, str(choice.line.word) in held_back))
    return found


def _meaning(choice: ReadLine, entry: Entry) -> str:
    return "; ".join(entry.senses[choice.sense(entry) or 0].glosses[:2])
