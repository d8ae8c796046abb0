"""The words to ask about: those of a level, a teacher's list or a passage."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sudachipy import Morpheme

from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import hiragana, kanji_in
from lexicon.spelling import N2, N4
from lexicon.sudachi import CONTENT_WORDS, analyse
from lexicon.wordbook import Wordbook, WordSense
from quizgen.items.item import Item
from quizgen.maker import thresholds
from quizgen.maker.order import Asked, Example, LeftOut, Order, Reason
from quizgen.maker.sentences.sentence import Sentence, entry_of, in_text
from quizgen.maker.words import senses
from quizgen.maker.words.candidates import Candidates

_SENTENCE = re.compile(r"(?:「[^「」\n]{0,200}」(?=[とっ、のをがは])|[^。！？!?\n])+[。！？!?]*[」』）]?")

Senses = Mapping[int, Sequence[WordSense]]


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


@dataclass
class Targets:
    found: list[Target] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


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
    found = [e for e in lexicon.entries if e.level and e.pos and order.level in ("", e.level)]
    return map(Target, random.Random(order.seed).sample(found, len(found)))


def _in_book(order: Order, lexicon: Lexicon, book: Senses) -> Iterator[Target]:
    rng = random.Random(order.seed)
    numbers = [
        n for n, own in book.items() if not order.level or any(one.level == order.level for one in own)
    ]
    for number in rng.sample(numbers, len(numbers)):
        of_the_level = [sense for sense in book[number] if order.level in ("", sense.level)]
        if entry := lexicon.entry(number):
            yield Target(entry, senses=rng.sample(of_the_level, len(of_the_level)))


def _objection(entry: Entry, order: Order) -> Reason | None:
    if order.pos not in ("", entry.word_class):
        return "part-of-speech"
    return "unfit" if decency.is_unfit(entry) else None


def _from_words(words: Sequence[Asked], order: Order, wordbook: Wordbook) -> Targets:
    targets = Targets()
    seen = set()
    for place, word in enumerate(words):
        entry = word.entry
        if (name := entry.id or entry.spelling) in seen:
            targets.left_out.append(LeftOut(word.text, "repeated"))
        elif reason := _objection(entry, order):
            targets.left_out.append(LeftOut(word.text, reason))
        else:
            written = senses.named(word, wordbook.senses(entry.id))
            peers = words[max(place - thresholds.PEERS, 0) : place + thresholds.PEERS]
            about = word.meaning, word.examples, word.is_named, peers
            targets.found.append(Target(entry, word.text, None, word.sense, written, *about))
        seen.add(name)
    return targets


def sentences_of(passage: str) -> Iterator[str]:
    for match in _SENTENCE.finditer(passage):
        if sentence := match[0].strip():
            yield sentence


def _from_passage(order: Order, candidates: Candidates) -> Targets:
    lexicon = candidates.lexicon
    by_entry: dict[Entry, list[Sentence]] = {}
    is_mix = len(order.kinds) > 1 and bool(order.class_level)
    examples: dict[Entry, list[Example]] = defaultdict(list)
    for text in sentences_of(order.passage):
        words = analyse(text[: 10 * thresholds.MAX_STEM_LENGTH])
        found = (_entry(word, lexicon) for n, word in enumerate(words) if _is_vocabulary(words, n))
        grades = {entry: candidates.grade(entry) for entry in found if entry and entry.pos}
        own = _grade_of_sentence(text, list(grades.values()))
        # Whoever can read the sentence knows the words that are far below it.
        easiest = (
            LEVELS.index(order.level)
            if order.level
            else max(own - thresholds.LEVELS_BELOW_SENTENCE, N4) * (not is_mix)
        )
        for entry in (entry for entry in grades if grades[entry] >= easiest and order.pos in ("", entry.pos)):
            sentences = by_entry.setdefault(entry, [])
            is_stem = (
                len(text) <= thresholds.MAX_STEM_LENGTH and len(sentences) < thresholds.PASSAGE_SENTENCES_KEPT
            )
            if is_stem and len(examples[entry]) < thresholds.PASSAGE_SENTENCES_KEPT:
                examples[entry].append(Example(text))
            if is_stem and (sentence := in_text(entry, words, lexicon)):
                sentences.append(replace(sentence, grade=own))
    targets = Targets()
    for entry, sentences in by_entry.items():
        if reason := _objection(entry, order):
            targets.left_out.append(LeftOut(entry.spelling, reason))
        else:
            stems = sorted(sentences, key=_leans_on_another)
            targets.found.append(Target(entry, entry.spelling, stems, examples=examples[entry]))
    if is_mix and order.count:
        targets.found = _harder(targets.found, order, candidates)
    return targets


def _grade_of_sentence(text: str, grades: list[int]) -> int:
    """By its length, or by its hardest word but one. The lists are too rough to tell N1 from N2."""
    by_length = N4 + sum(len(text) > length for length in thresholds.LONGEST_AT_N4_AND_N3)
    return min(max(by_length, *sorted(grades)[-2:-1], 0), N2)


def _leans_on_another(sentence: Sentence) -> bool:
    return sentence.words[0].part_of_speech()[0] in ("接続詞", "連体詞", "代名詞")


def usual_count(passage: str) -> int:
    """Of a mix."""
    return max(len(passage) // thresholds.CHARACTERS_TO_A_QUESTION, thresholds.FEWEST_FROM_A_PASSAGE)


def _harder(found: list[Target], order: Order, candidates: Candidates) -> list[Target]:
    """As many as are wanted and a few to spare, in their order: those at the class's level or just above."""

    def distance(place: int) -> float:
        above = candidates.grade(found[place].entry) - LEVELS.index(order.class_level)
        return abs(above - 0.6)

    kept = sorted(range(len(found)), key=distance)[: round(thresholds.SPARE_WORDS * (order.count or 0))]
    return [found[place] for place in (*sorted(kept[: order.count]), *kept[order.count :])]


def _entry(word: Morpheme, lexicon: Lexicon) -> Entry | None:
    """Not another word that has its normal form: さんかん for 山あい."""
    entry, reading = entry_of(word, lexicon), word.dictionary_form_morpheme().reading_form()
    return entry if entry and hiragana(reading) in map(hiragana, entry.forms) else None


def _is_vocabulary(words: list[Morpheme], index: int) -> bool:
    """Not a name, a helper, a counter after its number, or the rest of a word after its prefix: 相次ぐ."""
    pos, before = words[index].part_of_speech(), words[index - 1].part_of_speech() if index else ("", "")
    is_bound = before[1] == "数詞" or (before[0] == "接頭辞" and words[index - 1].surface() not in "おご御")
    is_helper = pos[1] in ("固有名詞", "数詞", "助動詞語幹") or pos[:2] == ("形容詞", "非自立可能")
    return pos[0] in CONTENT_WORDS and not (is_bound or is_helper)
