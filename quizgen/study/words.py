"""A word in one sense, which is what a learner has a card for."""

from dataclasses import dataclass
from functools import cache

from lexicon import wordbook
from lexicon.dictionary import glosses
from lexicon.wordbook import Head, WordSense
from quizgen.classroom.subjects import digest
from quizgen.items.item import Item
from quizgen.maker.order import Asked
from quizgen.maker.words import senses


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    entry: int = 0  # JMdict's id, if it has the word
    sense: int = 0  # the wordbook's number, if it has the sense
    level: str = ""

    @property
    def name(self) -> str:
        return f"{self.entry}.{self.sense}" if self.entry else self.text

    @property
    def written(self) -> WordSense | None:
        return next((one for one in wordbook.load().senses(self.entry) if one.number == self.sense), None)


def of_sense(sense: WordSense | Head) -> Word:
    return Word(sense.spelling, sense.id, sense.number, sense.level)


def of_asked(asked: Asked) -> Word:
    entry = asked.entry
    meant = senses.named(asked, wordbook.load().senses(entry.id))
    return of_sense(meant[0]) if meant else Word(entry.spelling, entry.id, 0, entry.level)


def of_spelling(text: str) -> Word:
    """Its first sense, if only one of the wordbook's words is spelt so."""
    spelt = [one for one in _senses_spelt(text) if one.spelling == text]
    return of_sense(spelt[0]) if len({one.id for one in spelt}) == 1 else Word(text)


def of_item(item: Item) -> Word:
    """Where the item names no sense of the wordbook, the one whose meaning is most like its own."""
    spelt = [one for one in _senses_spelt(item.target) if item.reading in ("", one.reading)]
    spelt = [one for one in spelt if one.spelling == item.target] or spelt
    known = wordbook.load().senses(item.entry) if item.entry else spelt
    if not known or len({one.id for one in known}) > 1:
        return Word(item.target, item.entry or 0, 0, item.level)
    said = set(glosses.stems(item.meaning)) - glosses.FUNCTION_WORDS

    def likeness(sense: WordSense) -> tuple[bool, int]:
        is_named = item.origin == "wordbook" and sense.number == item.sense
        return is_named, len(said.intersection(glosses.stems(sense.meaning)))

    return of_sense(max(known, key=likeness))


def entries_spelt(text: str) -> set[int]:
    return set(_by_spelling().get(text, ()))


def _senses_spelt(text: str) -> list[WordSense]:
    own = (sense for entry in sorted(entries_spelt(text)) for sense in wordbook.load().senses(entry))
    return [sense for sense in own if text in (sense.spelling, sense.reading)]


@cache
def _by_spelling() -> dict[str, tuple[int, ...]]:
    found: dict[str, tuple[int, ...]] = {}
    for head in wordbook.load().by_id.heads():
        for text in {head.spelling, head.reading}:
            found[text] = (*found.get(text, ()), head.id)
    return found


def family(item: Item) -> int:
    """The same for a question with any wrong options. It is stored, so a change needs a migration."""
    return digest(item.kind, item.target, item.stem.text, item.key.text)


def context(item: Item) -> int | None:
    """The same for a sentence in any kind of question and any spelling. It is stored too."""
    text = item.stem.translation or item.context
    return digest(text) if text else None


def fingerprint(item: Item) -> int:
    """The same for one question in any order and in any teacher's bank. It is stored too."""
    return digest(str(family(item)), *sorted(option.text for option in item.options))
