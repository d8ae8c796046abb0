"""A teacher's passage, analysed no further than its questions need."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from sudachipy import Morpheme

from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import hiragana, kanji_in
from lexicon.spelling import N2, N4
from lexicon.sudachi import CONTENT_WORDS, analyse
from quizgen.maker import thresholds
from quizgen.maker.order import Order
from quizgen.maker.sentences.sentence import entry_of
from quizgen.maker.words.candidates import Candidates

_SENTENCE = re.compile(r"(?:「[^「」\n]{0,200}」(?=[とっ、のをがは])|[^。！？!?\n])+[。！？!?]*[」』）]?")


class Line(NamedTuple):
    """One sentence."""

    text: str
    words: list[Morpheme]
    grade: int
    asked: dict[Entry, Morpheme]  # the words that are worth a question here


def sentences_of(passage: str) -> Iterator[str]:
    for match in _SENTENCE.finditer(passage):
        if sentence := match[0].strip():
            yield sentence


class Passage:
    def __init__(self, order: Order, candidates: Candidates) -> None:
        self._order, self._candidates = order, candidates
        self.is_mix = len(order.kinds) > 1 and bool(order.class_level)
        self._texts = list(dict.fromkeys(sentences_of(order.passage)))
        self._lines: dict[int, Line] = {}
        self._entries: dict[tuple[int, str], Entry | None] = {}
        self._first: dict[Entry, int] = {}

    def entries(self) -> Iterator[Entry]:
        """Each word that is worth a question, where it first comes."""
        for place in range(len(self._texts)):
            for entry in self._line(place).asked:
                if entry not in self._first:
                    self._first[entry] = place
                    yield entry

    def stems(self, entry: Entry) -> Iterator[Line]:
        """The sentences that could ask one of `entries`. Only those that show its letters are analysed."""
        first = self._first[entry]
        word = self._line(first).asked[entry]
        inflects = entry.pos in ("verb", "adjective")
        others = (re.sub("(?<=.)[ぁ-ゖ]$", "", form) if inflects else form for form in entry.forms)
        roots = {root for root in others if kanji_in(root) or len(root) > 2}
        roots.add(word.surface())
        for place, _ in groupby(merge(*(self._showing(root, first) for root in roots))):
            if entry in (line := self._line(place)).asked:
                yield line

    def _showing(self, root: str, first: int) -> Iterator[int]:
        places = min((self._stems_with.get(letter, []) for letter in root), key=len)
        return (place for place in places[bisect_left(places, first) :] if root in self._texts[place])

    @cached_property
    def _stems_with(self) -> dict[str, list[int]]:
        """By character, the places of the sentences that have it and are short enough to be asked."""
        found = defaultdict(list)
        for place, text in enumerate(self._texts):
            for letter in set(text) if len(text) <= thresholds.MAX_STEM_LENGTH else ():
                found[letter].append(place)
        return found

    def _line(self, place: int) -> Line:
        if place not in self._lines:
            self._lines[place] = self._read(self._texts[place])
        return self._lines[place]

    def _read(self, text: str) -> Line:
        order, words = self._order, analyse(text[: 10 * thresholds.MAX_STEM_LENGTH])
        found = {entry: word for word in _vocabulary(words) if (entry := self._entry(word)) and entry.pos}
        grades = {entry: self._candidates.grade(entry) for entry in found}
        own = _grade_of_sentence(text, list(grades.values()))
        # Whoever can read the sentence knows the words that are far below it.
        easiest = (
            LEVELS.index(order.level)
            if order.level
            else max(own - thresholds.LEVELS_BELOW_SENTENCE, N4) * (not self.is_mix)
        )
        asked = {e: word for e, word in found.items() if grades[e] >= easiest and order.pos in ("", e.pos)}
        return Line(text, words, own, asked)

    def _entry(self, word: Morpheme) -> Entry | None:
        """Not another word that has its normal form: さんかん for 山あい."""
        key = word.word_id(), word.surface()
        if key not in self._entries:
            entry = entry_of(word, self._candidates.lexicon)
            reading = hiragana(word.dictionary_form_morpheme().reading_form())
            self._entries[key] = entry if entry and reading in map(hiragana, entry.forms) else None
        return self._entries[key]


def _grade_of_sentence(text: str, grades: list[int]) -> int:
    """By its length, or by its hardest word but one. The lists are too rough to tell N1 from N2."""
    by_length = N4 + sum(len(text) > length for length in thresholds.LONGEST_AT_N4_AND_N3)
    return min(max(by_length, *sorted(grades)[-2:-1], 0), N2)


def _vocabulary(words: list[Morpheme]) -> Iterator[Morpheme]:
    """No name, helper, counter after its number, or rest of a word after its prefix: 相次ぐ."""
    is_bound = False
    for word in words:
        pos = word.part_of_speech()
        if pos[0] in CONTENT_WORDS and not is_bound:
            is_helper = pos[1] in ("固有名詞", "数詞", "助動詞語幹") or pos[:2] == ("形容詞", "非自立可能")
            if not is_helper:
                yield word
        is_bound = pos[1] == "数詞" or (pos[0] == "接頭辞" and word.surface() not in "おご御")
