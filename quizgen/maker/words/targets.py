"""The words to ask about: those of a level, a teacher's list or a passage."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.sudachi import analyse
from quizgen.maker import thresholds
from quizgen.maker.order import Asked, LeftOut, Order, Reason
from quizgen.maker.sentences.sentence import CONTENT_WORDS, Sentence, entry_of, in_text
from quizgen.maker.words.candidates import grade_of

_SENTENCE = re.compile(r"(?:「[^「」\n]{0,200}」(?=[とっ、のをがは])|[^。！？!?\n])+[。！？!?]*[」』）]?")


@dataclass
class Target:
    entry: Entry
    asked_as: str = ""  # empty for a word drawn from a level
    sentences: list[Sentence] | None = None  # None: use the example sentences
    sense: int | None = None


@dataclass
class Targets:
    found: list[Target] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def choose(order: Order, lexicon: Lexicon) -> Targets:
    if order.passage:
        return _from_passage(order, lexicon)
    return _from_level(order, lexicon) if order.words is None else _from_words(order.words, order, lexicon)


def _objection(entry: Entry, order: Order) -> Reason | None:
    if not entry.pos or order.pos not in ("", entry.pos):
        return "part-of-speech"
    return "unfit" if decency.is_unfit(entry) else None


def _from_level(order: Order, lexicon: Lexicon) -> Targets:
    entries = [
        entry
        for entry in lexicon.entries
        if entry.level
        and order.level in ("", entry.level)
        and order.pos in ("", entry.pos)
        and entry.pos
        and not decency.is_delicate(entry)
        and entry.spelling not in order.feedback.skip_targets
        and entry.spelling not in order.in_bank
    ]
    random.Random(order.seed).shuffle(entries)
    return Targets([Target(entry) for entry in entries])


def _from_words(words: Sequence[Asked], order: Order, lexicon: Lexicon) -> Targets:
    targets = Targets()
    seen = set()
    for text, entry, sense in words:
        if entry.id in seen:
            targets.left_out.append(LeftOut(text, "repeated"))
        elif reason := "uncommon" if entry.id not in lexicon.by_id else _objection(entry, order):
            targets.left_out.append(LeftOut(text, reason))
        else:
            targets.found.append(Target(entry, text, sense=sense))
        seen.add(entry.id)
    return targets


def sentences_of(passage: str) -> Iterator[str]:
    for match in _SENTENCE.finditer(passage):
        if sentence := match[0].strip():
            yield sentence


def _from_passage(order: Order, lexicon: Lexicon) -> Targets:
    easiest = LEVELS.index(order.level or "N4")
    by_entry: dict[Entry, list[Sentence]] = {}
    for text in sentences_of(order.passage):
        words = analyse(text[: 10 * thresholds.MAX_STEM_LENGTH])
        for entry in dict.fromkeys(
            entry_of(word, lexicon) for word in words if _is_vocabulary(word.part_of_speech())
        ):
            if entry and entry.pos and grade_of(entry) >= easiest and order.pos in ("", entry.pos):
                sentences = by_entry.setdefault(entry, [])
                is_stem = (
                    len(text) <= thresholds.MAX_STEM_LENGTH
                    and len(sentences) < thresholds.PASSAGE_SENTENCES_KEPT
                )
                if is_stem and (sentence := in_text(entry, words, lexicon)):
                    sentences.append(sentence)
    targets = Targets()
    for entry, sentences in by_entry.items():
        if reason := _objection(entry, order):
            targets.left_out.append(LeftOut(entry.spelling, reason))
        else:
            targets.found.append(Target(entry, entry.spelling, sentences))
    return targets


def _is_vocabulary(pos: tuple[str, ...]) -> bool:
    return pos[0] in CONTENT_WORDS and pos[1] not in ("固有名詞", "数詞", "助動詞語幹")
