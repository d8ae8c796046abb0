"""The words to ask about: those of a level, a teacher's list or a passage."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.spelling import N2, N4
from lexicon.sudachi import CONTENT_WORDS, analyse
from lexicon.wordbook import Wordbook, WordSense
from quizgen.maker import thresholds
from quizgen.maker.order import Asked, LeftOut, Order, Reason
from quizgen.maker.sentences.sentence import Sentence, entry_of, in_text
from quizgen.maker.words import senses
from quizgen.maker.words.candidates import grade_of

_SENTENCE = re.compile(r"(?:「[^「」\n]{0,200}」(?=[とっ、のをがは])|[^。！？!?\n])+[。！？!?]*[」』）]?")


@dataclass
class Target:
    entry: Entry
    asked_as: str = ""  # empty for a word drawn from a level
    sentences: list[Sentence] | None = None  # None: use the example sentences
    sense: int | None = None  # its place in the entry, where the teacher's context tells
    senses: Sequence[WordSense] = ()  # those of the wordbook that may be asked, in their own sentences

    @property
    def spellings(self) -> set[str]:
        return {self.entry.spelling, *(sense.spelling for sense in self.senses)}


@dataclass
class Targets:
    found: list[Target] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def choose(order: Order, lexicon: Lexicon, wordbook: Wordbook) -> Targets:
    if order.passage:
        return _from_passage(order, lexicon, wordbook)
    if order.words is not None:
        return _from_words(order.words, order, lexicon, wordbook)
    # The wordbook's options are true in its sentences, and so cannot be asked without them.
    found = _listed(order, lexicon) if order.word_only else _in_wordbook(order, lexicon, wordbook)
    unwanted = order.feedback.skip_targets | order.in_bank
    drawn = [
        target
        for target in found
        if order.pos in ("", target.entry.word_class)
        and not decency.is_delicate(target.entry)
        and unwanted.isdisjoint(target.spellings)
    ]
    random.Random(order.seed).shuffle(drawn)
    return Targets(drawn)


def _listed(order: Order, lexicon: Lexicon) -> Iterator[Target]:
    return (Target(e) for e in lexicon.entries if e.level and e.pos and order.level in ("", e.level))


def _in_wordbook(order: Order, lexicon: Lexicon, wordbook: Wordbook) -> Iterator[Target]:
    rng = random.Random(order.seed)
    for number, own in wordbook.by_id.items():
        of_the_level = [sense for sense in own if order.level in ("", sense.level)]
        if of_the_level and (entry := lexicon.entry(number)):
            yield Target(entry, senses=rng.sample(of_the_level, len(of_the_level)))


def _objection(entry: Entry, order: Order, is_in_wordbook: bool = False) -> Reason | None:
    if not (entry.pos or is_in_wordbook) or order.pos not in ("", entry.word_class):
        return "part-of-speech"
    return "unfit" if decency.is_unfit(entry) else None


def _from_words(words: Sequence[Asked], order: Order, lexicon: Lexicon, wordbook: Wordbook) -> Targets:
    targets = Targets()
    seen = set()
    for word in words:
        text, entry, place, _ = word
        written = () if order.word_only else senses.named(word, wordbook.senses(entry.id))
        is_known = written or entry.id in lexicon.by_id
        if entry.id in seen:
            targets.left_out.append(LeftOut(text, "repeated"))
        elif reason := _objection(entry, order, bool(written)) if is_known else "uncommon":
            targets.left_out.append(LeftOut(text, reason))
        else:
            targets.found.append(Target(entry, text, sense=place, senses=written))
        seen.add(entry.id)
    return targets


def sentences_of(passage: str) -> Iterator[str]:
    for match in _SENTENCE.finditer(passage):
        if sentence := match[0].strip():
            yield sentence


def _from_passage(order: Order, lexicon: Lexicon, wordbook: Wordbook) -> Targets:
    def grade(entry: Entry) -> int:
        return next((LEVELS.index(sense.level) for sense in wordbook.senses(entry.id)), grade_of(entry))

    by_entry: dict[Entry, list[Sentence]] = {}
    for text in sentences_of(order.passage):
        words = analyse(text[: 10 * thresholds.MAX_STEM_LENGTH])
        found = (entry_of(word, lexicon) for word in words if _is_vocabulary(word.part_of_speech()))
        grades = {entry: grade(entry) for entry in found if entry and entry.pos}
        own = _grade_of_sentence(text, list(grades.values()))
        # Whoever can read the sentence knows the words that are far below it.
        easiest = (
            LEVELS.index(order.level) if order.level else max(own - thresholds.LEVELS_BELOW_SENTENCE, N4)
        )
        for entry in (entry for entry in grades if grades[entry] >= easiest and order.pos in ("", entry.pos)):
            sentences = by_entry.setdefault(entry, [])
            is_stem = (
                len(text) <= thresholds.MAX_STEM_LENGTH and len(sentences) < thresholds.PASSAGE_SENTENCES_KEPT
            )
            if is_stem and (sentence := in_text(entry, words, lexicon)):
                sentences.append(replace(sentence, grade=own))
    targets = Targets()
    for entry, sentences in by_entry.items():
        if reason := _objection(entry, order):
            targets.left_out.append(LeftOut(entry.spelling, reason))
        else:
            targets.found.append(Target(entry, entry.spelling, sorted(sentences, key=_leans_on_another)))
    return targets


def _grade_of_sentence(text: str, grades: list[int]) -> int:
    """By its length, or by its hardest word but one. The lists are too rough to tell N1 from N2."""
    by_length = N4 + sum(len(text) > length for length in thresholds.LONGEST_AT_N4_AND_N3)
    return min(max(by_length, *sorted(grades)[-2:-1], 0), N2)


def _leans_on_another(sentence: Sentence) -> bool:
    return sentence.words[0].part_of_speech()[0] in ("接続詞", "連体詞", "代名詞")


def _is_vocabulary(pos: tuple[str, ...]) -> bool:
    return pos[0] in CONTENT_WORDS and pos[1] not in ("固有名詞", "数詞", "助動詞語幹")
