"""The rows of the page on which a teacher checks a list, and what they pick there."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from lexicon import wordbook
from lexicon.dictionary.words import Entry
from quizgen.maker.order import Asked
from quizgen.maker.words import senses
from quizgen.maker.words.fields import FieldWords
from quizgen.questions.labels import REASONS
from quizgen.questions.wordlists.choices import Pick, ReadLine

# Django refuses a form of more than 1,000 fields. The lines that must have a choice get theirs first.
MAX_CHOICES = 800
MAX_SENSES = 5
_PICK = re.compile(r"line(\d{1,6})=(\d{1,9})(?:w(\d{1,2})|s(\d{1,2}))?", re.ASCII)


@dataclass(frozen=True)
class Word:
    pick: Pick
    name: str
    meaning: str

    @property
    def value(self) -> str:
        entry, written, sense = self.pick
        return f"{entry}w{written}" if written else f"{entry}s{sense}"


@dataclass(frozen=True)
class Row:
    number: int
    choice: ReadLine
    words: list[Word]
    picked: Word | None
    can_choose: bool
    is_declined: bool
    is_held_back: bool

    @property
    def needs_choice(self) -> bool:
        is_settled = self.choice.line.skipped or self.picked or self.is_declined or self.stands_as_written
        return self.can_choose and not is_settled

    @property
    def stands_as_written(self) -> bool:
        """The dictionary's words are only guesses at it: 見守る for 見守り."""
        return bool(self.choice.as_written) and not self.choice.found.likely

    @property
    def note(self) -> str:
        if self.is_held_back:
            return str(REASONS["held-back"])
        is_clear = self.choice.entry or (self.choice.reason == "ambiguous" and self.can_choose)
        return "" if is_clear else str(REASONS[self.choice.reason])


def picks(posted: Mapping[str, object]) -> dict[int, Pick]:
    found = (_PICK.fullmatch(f"{name}={posted[name]}") for name in posted)
    numbers = ([None if one is None else int(one) for one in match.groups()] for match in found if match)
    return {line or 0: Pick(entry or 0, written, sense) for line, entry, written, sense in numbers}


def rows(
    choices: list[ReadLine], picked: Mapping[int, Pick], held_back: Collection[str], field: FieldWords | None
) -> list[Row]:
    words = [
        [word for entry in _entries(choice) for word in _senses(choice, entry, field)] for choice in choices
    ]
    open_to_choice = [n for n, choice in enumerate(choices) if len(words[n]) > bool(choice.entry)]
    offered = set(sorted(open_to_choice, key=lambda n: bool(choices[n].entry))[:MAX_CHOICES])
    found = []
    for number, (choice, own) in enumerate(zip(choices, words, strict=True)):
        pick = picked.get(number)
        taken = pick.entry if pick else choice.entry.id if choice.entry else 0
        meant = [word for word in own if word.pick == pick] + [
            word for word in own if word.pick.entry == taken
        ]
        is_held = str(choice.line.word) in held_back
        found.append(
            Row(number, choice, own, next(iter(meant), None), number in offered, pick == Pick(0), is_held)
        )
    return found


def _entries(choice: ReadLine) -> Iterator[Entry]:
    return iter(dict.fromkeys(filter(None, (choice.entry, *choice.found.possible))))


def _senses(choice: ReadLine, entry: Entry, field: FieldWords | None) -> list[Word]:
    """The wordbook's and then the dictionary's others, with the one that the line points to first."""
    own, name, word = wordbook.load().senses(entry.id), choice.name(entry), choice.line.word
    place = choice.sense(entry)
    place = field.sense(entry) if field and place is None and not word.meaning else place
    meant = senses.named(Asked(str(word), entry, place, word.meaning), own)
    written = [
        Word(Pick(entry.id, sense.number), name, sense.meaning) for sense in dict.fromkeys((*meant, *own))
    ]
    places = dict.fromkeys((place or 0, *range(min(len(entry.senses), MAX_SENSES))))
    covered = {senses.place_in(entry, sense) for sense in own}
    others = [
        Word(Pick(entry.id, None, place), name, "; ".join(entry.senses[place].glosses[:2]))
        for place in places
        if place not in covered and (place == next(iter(places)) or "arch" not in entry.senses[place].tags)
    ]
    found = written + others if meant else others + written
    return found if entry in choice.found.likely else found[:1]
