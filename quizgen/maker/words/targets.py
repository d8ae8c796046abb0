"""The words to ask about: those of a level, a teacher's list or a passage."""

import random
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from lexicon import ruby
from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import kanji_in
from lexicon.wordbook import Senses, Wordbook, WordSense
from quizgen.items.item import DEFAULT_KIND, Item
from quizgen.maker import thresholds
from quizgen.maker.order import Asked, Example, LeftOut, Order, Reason
from quizgen.maker.sentences.passage import Passage
from quizgen.maker.sentences.sentence import Sentence, in_text
from quizgen.maker.words import senses
from quizgen.maker.words.candidates import Candidates


@dataclass
class Target:
    entry: Entry
    asked_as: str = ""  # empty for a word drawn from a level
    sentences: list[Sentence] | None = None  # None: use the example sentences
    sense: int | None = None  # its place in the entry, where the teacher's context tells
    senses: Sequence[WordSense] = ()  # those of the wordbook that may be asked, in their own sentences

    meaning: str = ""  # as the teacher's list gives it
    examples: Sequence[Example] = ()
    is_wanted: bool = False  # by name, so that a weak question is better than none
    peers: Sequence[Asked] = ()  # the lines around it

    @property
    def spellings(self) -> set[str]:
        return {self.entry.spelling, *(sense.spelling for sense in self.senses)}

    @property
    def is_spelt(self) -> bool:
        """Whether the teacher wrote it in its kanji."""
        return bool(kanji_in(self.spelling)) and kanji_in(self.spelling) <= kanji_in(self.asked_as)

    @cached_property
    def spelling(self) -> str:
        """The usual one, unless the teacher chose other kanji."""
        usual = (*(sense.spelling for sense in self.senses), self.entry.spelling)
        given = kanji_in(re.split("[（［]", self.asked_as)[0])
        return next(
            (form for form in (*usual, *self.entry.forms) if given and kanji_in(form) == given), usual[0]
        )


class Targets(NamedTuple):
    found: Iterable[Target]
    left_out: list[LeftOut]  # a passage's grows as `found` is read


def named(order: Order, candidates: Candidates) -> Targets:
    if order.passage:
        return _from_passage(order, candidates)
    return _from_words(order.words or (), order, candidates.wordbook)


def of_level(order: Order, candidates: Candidates, book: Senses | None = None) -> Iterator[Target]:
    """Shuffled. They are the wordbook's, or those of another `book` of senses."""
    lexicon = candidates.lexicon
    # The wordbook's options are true in its sentences, and so cannot be asked without them.
    if order.word_only and book is None:
        found = _listed(order, lexicon)
    else:
        found = _in_book(order, lexicon, candidates.wordbook.by_id if book is None else book)
    return (
        target
        for target in found
        if order.pos in ("", target.entry.word_class)
        and not decency.is_delicate(target.entry)
        and order.in_bank.isdisjoint(target.spellings)
    )


def of_item(item: Item, candidates: Candidates) -> Target | None:
    """What a stored question asks about."""
    if not (entry := candidates.lexicon.entry(item.entry or 0)):
        return None
    own = candidates.wordbook.senses(entry.id)
    is_written = item.origin == "wordbook"
    meant = [sense for sense in own if sense.number == item.sense] if is_written else own[:1]
    place = None if is_written or not item.sense else min(item.sense, len(entry.senses)) - 1
    known = [sense.meaning for sense in own] + [gloss for sense in entry.senses for gloss in sense.glosses]
    is_own = not any(item.meaning.split("; ")[0] in meaning for meaning in known)
    return Target(entry, item.target, None, place, meant, item.meaning * is_own, is_wanted=True)


def _listed(order: Order, lexicon: Lexicon) -> Iterator[Target]:
    found = lexicon.of_level(order.level)
    return map(Target, filter(None, map(lexicon.entry, random.Random(order.seed).sample(found, len(found)))))


def _in_book(order: Order, lexicon: Lexicon, book: Senses) -> Iterator[Target]:
    rng = random.Random(order.seed)
    numbers = book.levels.get(order.level, []) if order.level else list(book)
    for number in rng.sample(numbers, len(numbers)):
        of_the_level = [sense for sense in book[number] if order.level in ("", sense.level)]
        if entry := lexicon.entry(number):
            yield Target(entry, senses=rng.sample(of_the_level, len(of_the_level)))


def _objection(entry: Entry, order: Order) -> Reason | None:
    if order.pos not in ("", entry.word_class):
        return "part-of-speech"
    return "unfit" if decency.is_unfit(entry) else None


def _from_words(words: Sequence[Asked], order: Order, wordbook: Wordbook) -> Targets:
    found, left_out = [], []
    seen = set()
    for place, word in enumerate(words):
        entry = word.entry
        if (name := entry.id or entry.spelling) in seen:
            left_out.append(LeftOut(word.text, "repeated"))
        elif reason := _objection(entry, order):
            left_out.append(LeftOut(word.text, reason))
        else:
            written = senses.named(word, wordbook.senses(entry.id))
            peers = words[max(place - thresholds.PEERS, 0) : place + thresholds.PEERS]
            about = word.meaning, word.examples, word.is_named, peers
            found.append(Target(entry, word.text, None, word.sense, written, *about))
        seen.add(name)
    return Targets(found, left_out)


def _from_passage(order: Order, candidates: Candidates) -> Targets:
    passage, left_out = Passage(order, candidates), []

    def askable() -> Iterator[Entry]:
        for entry in passage.entries():
            if reason := _objection(entry, order):
                left_out.append(LeftOut(entry.spelling, reason))
            else:
                yield entry

    def target(entry: Entry) -> Target:
        """Finding its sentences is slow, and without guesses only a word that has a key needs them."""
        own = candidates.wordbook.senses(entry.id)
        is_taught = entry.spelling in order.taught(DEFAULT_KIND).keys
        if order.guesses or is_taught or any(sense.anywhere for sense in own):
            return _in_passage(entry, passage, candidates.lexicon)
        return Target(entry, entry.spelling, [])

    entries = _harder(askable(), order, candidates) if passage.is_mix and order.count else askable()
    return Targets(map(target, entries), left_out)


def _in_passage(entry: Entry, passage: Passage, lexicon: Lexicon) -> Target:
    sentences, examples, most = [], [], thresholds.PASSAGE_SENTENCES_KEPT
    for line in islice(passage.stems(entry), thresholds.PASSAGE_SENTENCES_READ):
        examples.append(Example(line.text))
        if sentence := in_text(entry, line.words, lexicon):
            sentences.append(replace(sentence, grade=line.grade))
        if len(sentences) == most:
            break
    return Target(entry, entry.spelling, sorted(sentences, key=_leans_on_another), examples=examples[:most])


def unused_first(target: Target, used: Container[str]) -> Target:
    """A passage's word is asked in a sentence that has no question yet, if it has one."""
    if target.sentences is None:
        return target
    sentences = sorted(target.sentences, key=lambda one: one.text in used)
    examples = sorted(target.examples, key=lambda one: one.text in used)
    return replace(target, sentences=sentences, examples=examples)


def sentences_asked(target: Target, item: Item) -> set[str]:
    """Those of its own that the question shows."""
    before, after = map(ruby.plain, item.stem.parts[::2])
    texts = [*(one.text for one in target.sentences or ()), *(one.text for one in target.examples)]
    return {text for text in texts if before + after and text.startswith(before) and text.endswith(after)}


def _leans_on_another(sentence: Sentence) -> bool:
    return sentence.words[0].part_of_speech()[0] in ("接続詞", "連体詞", "代名詞")


def usual_count(passage: str) -> int:
    """Of a mix."""
    return max(len(passage) // thresholds.CHARACTERS_TO_A_QUESTION, thresholds.FEWEST_FROM_A_PASSAGE)


def _harder(entries: Iterator[Entry], order: Order, candidates: Candidates) -> Iterator[Entry]:
    """As many as are wanted and a few to spare, in their order: those at the class's level or just above.

    Where the passage has more that are just above it, they follow, to make up for any that fail.
    """

    def above(entry: Entry) -> int:
        return candidates.grade(entry) - LEVELS.index(order.class_level)

    wanted, ideal, found = round(thresholds.SPARE_WORDS * (order.count or 0)), 0, []
    for entry in entries:
        found.append(entry)
        ideal += above(entry) == 1
        if ideal == wanted:
            break
    kept = sorted(range(len(found)), key=lambda place: abs(above(found[place]) - 0.6))[:wanted]
    yield from (found[place] for place in (*sorted(kept[: order.count]), *kept[order.count :]))
    yield from (entry for entry in entries if above(entry) == 1)
