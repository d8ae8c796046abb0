"""A model's field as a source of words, and what it says of the words of a teacher's list."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

import numpy as np
from sudachipy import Morpheme

from embeddings.field.record import Definition, Field, Sentence
from embeddings.store import Matrix, Vectors, unit_rows
from lexicon.dictionary import decency, glosses
from lexicon.dictionary.words import Entry, Sense
from lexicon.lookup import Written, look_up
from lexicon.script import hiragana, kanji_in, script_of
from lexicon.spelling import N4
from lexicon.sudachi import CONTENT_WORDS, analyse
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import content_words
from quizgen.maker.order import Asked, Example, Order
from quizgen.maker.sentences.sentence import entry_of
from quizgen.maker.words import senses

# The kinds that are sure in its sentences. The wordbook's synonyms were written for other ones.
KINDS = ("reading", "spelling", "meaning", "term")
_SUFFIXES = "的 化 性 者 用 内 上 中 後 前 時 間 さ ごと たち 部 側 以上".split()  # noqa: SIM905


class FieldWords:
    def __init__(self, field: Field, features: Features) -> None:
        self.field, self._features = field, features
        # Dictionaries pull the refined vectors back to everyday senses.
        self._vectors: Vectors = features.chosen.vectors.raw
        self.scores = {word.normal_form: word.score for word in field.words}
        self.definitions = {one.term: one for one in reversed(field.definitions)}
        self.sense = lru_cache(maxsize=2048)(self._sense)

    @cached_property
    def _recorded(self) -> dict[str, Entry]:
        found = ((word.normal_form, self._features.lexicon.entry(word.entry)) for word in self.field.words)
        return {normal_form: entry for normal_form, entry in found if entry}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By normal form, the most characteristic first."""
        return {word: self._homonym(word, entry) for word, entry in self._recorded.items()}

    def _homonym(self, normal_form: str, entry: Entry) -> Entry:
        """Among computing's words, ソース is the entry for source and not that for sauce."""
        alike = [
            one for one in self._features.lexicon.anywhere(entry.spelling) if one.reading == entry.reading
        ]
        alike = [one for one in alike if one is not entry and one.spelling == entry.spelling]
        subject = self._subject(entry, self._company(normal_form)) if alike else None
        return next((one for one in (entry, *alike) if subject in _subjects(one)), entry)

    def _company(self, normal_form: str) -> list[Entry]:
        """The field's words that are nearest it."""
        entries, matrix = self._marking
        order = np.argsort(-(matrix @ self.vector([normal_form])))[: thresholds.FIELD_COMPANY]
        return [entries[row] for row in order if entries[row] is not self._recorded[normal_form]]

    def _subject(self, entry: Entry, company: list[Entry]) -> str | None:
        """That of its company. A loanword was borrowed for the field, so the field's own will do."""
        own = _shared_subject(company, thresholds.SUBJECT_COMPANY)
        return own or (self._main_subject if script_of(entry.spelling) == "katakana" else None)

    @cached_property
    def _main_subject(self) -> str | None:
        first = self._marking[0][: thresholds.SUBJECT_WORDS]
        return _shared_subject(first, thresholds.SUBJECT_SHARE * len(first))

    @cached_property
    def _normal_forms(self) -> dict[int, str]:
        return {entry.id: normal_form for normal_form, entry in self.entries.items()}

    def normal_form(self, entry: Entry) -> str:
        return self._normal_forms.get(entry.id) or entry.normal_form or entry.spelling

    def examples(self, entry: Entry) -> tuple[Example, ...]:
        if self.entries.get(self.normal_form(entry), entry).id != entry.id:
            return ()
        found = filter(self._is_readable, self.field.sentences(self.normal_form(entry)))
        return tuple(Example(one.text, one.credit) for one in found)

    def _is_readable(self, sentence: Sentence) -> bool:
        """It opens with its subject, and but for the word that is asked about, everyday words."""
        words = analyse(sentence.text)
        others = [one for one in words if not sentence.start <= one.begin() < sentence.end]
        opening = takewhile(lambda pair: pair[1].part_of_speech()[0] != "動詞", pairwise(words))
        has_subject = any(b.surface() in ("は", "が") and a.part_of_speech()[0] != "助詞" for a, b in opening)
        return has_subject and not self.jargon(others)

    def jargon(self, words: list[Morpheme]) -> list[str]:
        """The words that are neither common nor among the first of the field, and stray kanji."""
        found = []
        for before, word in zip([None, *words], words, strict=False):
            pos, entry = word.part_of_speech(), entry_of(word, self._features.lexicon)
            is_joined = before and before.end() == word.begin() and before.part_of_speech()[0] == "名詞"
            if pos[0] == "接尾辞" or (pos[0] == "名詞" and len(word.surface()) == 1 and is_joined):
                found += [word.surface()] * (word.surface() not in _SUFFIXES)
            elif pos[0] in CONTENT_WORDS and pos[1] not in ("数詞", "助動詞語幹", "非自立可能"):
                is_known = entry or self.scores.get(word.normalized_form(), 0) > thresholds.FIELD_BASICS
                found += [word.surface()] * (not is_known or (pos[1] == "固有名詞" and not entry))
        return found

    def definition(self, entry: Entry) -> Definition | None:
        found = (self.definitions.get(form) for form in entry.forms if form != hiragana(entry.reading))
        readings = ("", *map(hiragana, (entry.reading, *entry.forms)))
        return next((one for one in found if one and one.reading in readings), None)

    @cached_property
    def words(self) -> list[Asked]:
        """The most characteristic first, and sooner for having a sentence. None is a beginners' word."""
        found = {}
        for word in self.field.words[: thresholds.FIELD_WORDS]:
            entry = self.entries.get(word.normal_form)
            if not entry or self._features.candidates.grade(entry) <= N4 or decency.is_suggestive(entry):
                continue
            spelt = [one.text[one.start : one.end] for one in self.field.sentences(word.normal_form)]
            written = (one for one in (*spelt, word.normal_form) if one in entry.forms)
            has_text = word.ratio >= thresholds.FIELD_RATIO and (
                self.examples(entry) or ((said := self.definition(entry)) and not is_spelt_out(said))
            )
            found[Asked(next(written, entry.spelling), entry, is_named=False)] = (
                word.score + thresholds.SENTENCE_SCORE * bool(has_text)
            )
        return sorted(found, key=lambda word: -found[word])

    @cached_property
    def terms(self) -> list[Asked]:
        """All that it defines, by how characteristic the words of the term and its definition are.

        Those that their definitions spell out come last, to make up a count.
        """

        def belonging(one: Definition) -> tuple[bool, float]:
            own, said = one.normal_forms, content_words(analyse(one.text)) or [""]
            score = sum(np.mean([self.scores.get(word, 0) for word in words]) for words in (own, said))
            return not is_spelt_out(one), float(score)

        return [
            Asked(one.term, self._entry(one), is_named=False)
            for one in sorted(self.definitions.values(), key=belonging)
        ][::-1]

    def _entry(self, one: Definition) -> Entry:
        entry = look_up(Written(one.term, one.reading), self._features.lexicon).sure
        if entry and self.definition(entry) is one:
            return entry
        return Entry(0, one.term, one.reading, (one.term,), (Sense(("n",), ("",)),), 0)

    def vector(self, words: list[str]) -> Matrix:
        return unit_rows(self._vectors.unit(word for word in words if word in self._vectors).sum(axis=0))

    @cached_property
    def _marking(self) -> tuple[list[Entry], Matrix]:
        words = list(self._recorded)[: thresholds.FIELD_WORDS]
        return [self._recorded[word] for word in words], np.array([self.vector([word]) for word in words])

    def _sense(self, entry: Entry) -> int | None:
        """The place of the sense that is of its neighbours' subject, or glossed most like them, if sure."""
        if len(entry.senses) == 1 or entry.id not in self._normal_forms:
            return 0 if len(entry.senses) == 1 else None
        near = self._company(self.normal_form(entry))
        subject = self._subject(entry, near)
        technical = [place for place, sense in enumerate(entry.senses) if subject in sense.subjects]
        if len(technical) == 1:
            return technical[0]
        topics = self._features.topics
        company = unit_rows(topics.senses(near)[:, 0].sum(axis=0))
        likeness = (topics.senses([entry])[0] @ company)[: len(entry.senses)]
        said = {word for one in near for word in _gloss_words(one.senses[0])}
        scores = np.array(
            [thresholds.SHARED_GLOSS_BONUS * min(len(said & _gloss_words(s)), 2) for s in entry.senses]
        )
        scores[: len(likeness)] += likeness
        scores[len(likeness) :] += likeness.min()
        scores[0] += thresholds.FIRST_SENSE_BONUS
        scores[technical] += np.ptp(scores) + thresholds.FIELD_SENSE_MARGIN
        second, best = np.sort(scores)[-2:]
        return int(scores.argmax()) if best - second >= thresholds.FIELD_SENSE_MARGIN else None


def letters(text: str) -> set[str]:
    """What a reader matches by eye: kanji, and the loanwords' syllables by threes."""
    return kanji_in(text) | set(re.findall("(?=([ァ-ヴー]{3}))", text))


def cues(one: Definition) -> set[str]:
    return letters(one.term) & letters(one.text)


def is_spelt_out(one: Definition) -> bool:
    """幣帛を奉献すること all but names 奉幣, whatever the wrong options are."""
    return len(cues(one)) > 1


def _subjects(entry: Entry) -> set[str]:
    return {subject for sense in entry.senses for subject in sense.subjects}


def _shared_subject(entries: list[Entry], least: float) -> str | None:
    counts = Counter(subject for one in entries for subject in sorted(_subjects(one)))
    return next((name for name, count in counts.most_common(1) if count >= least), None)


def _gloss_words(sense: Sense) -> set[str]:
    return set(glosses.stems(" ".join(sense.glosses))) - glosses.FUNCTION_WORDS


@lru_cache(maxsize=3)
def of(features: Features) -> FieldWords | None:
    return FieldWords(features.field, features) if features.field else None


def applied(order: Order, features: Features) -> Order:
    """With the field's sense and sentences for each word, where the teacher has given none."""
    own = of(features)
    if not own or order.words is None:
        return order

    def known(word: Asked) -> Asked:
        sense, entry = own.sense(word.entry), word.entry
        if word.sense is None and not (word.written_sense or word.meaning):
            return word._replace(sense=sense, examples=word.examples + own.examples(entry))
        # Its sentences use its own sense, which must then be the teacher's.
        meant = [
            senses.place_in(entry, one) for one in senses.named(word, features.wordbook.senses(entry.id))
        ]
        is_same = len(entry.senses) == 1 or (sense is not None and sense in (word.sense, *meant))
        return word._replace(examples=word.examples + own.examples(entry) * is_same)

    return replace(order, words=[known(word) if word.entry.id else word for word in order.words])
