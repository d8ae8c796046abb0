"""Sentences that can carry a question, and what each asks of a word put in the target's place."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sudachipy import Morpheme

from lexicon.counts.usage import Company, Usage
from lexicon.dictionary import glosses
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.furigana import reading_of
from lexicon.script import KANJI, hiragana, kanji_in, script_of
from lexicon.spelling import N4, is_readable
from lexicon.sudachi import CONTENT_WORDS, analyse
from quizgen.maker import thresholds
from quizgen.maker.sentences.slots import Slot, find_slot
from quizgen.maker.words.candidates import grade_of

EXAMPLE_SOURCE = "Tatoeba (CC BY 2.0 FR)"
# One plain sentence: no quotation, Latin letter or symbol.
_PLAIN = re.compile(f"[{KANJI}ぁ-んァ-ヴー、0-9０-９]{{7,38}}[。？]")
# Speech too slangy, rough or antique for an exam paper.
_OFF_REGISTER = re.compile(
    r"[ぞぜさわやっー][。？]|(?:じゃん|かい|だい|もん|っけ|たまえ|べし|なり)[。？]|[っん](?:ちゃ|じゃっ)|きゃ|んな[いく]|[てで]ん[のだじ]"
    r"|お前|おまえ|俺|おれ[はがのに]|やつ|奴|あいつ|こいつ|あんた|汝|おる|ござ"
)
# Grammar that comes after N4.
_WRITTEN = re.compile(
    r"せよ|である|であ[っろ]|べき|べく|ざる|[^ま]ず[に、]|ぬ[。こ]|得る|つつ|ものだ|わけ|において|まい[。か]"
)
Origin = Literal["example", "passage"]
_CASES = ("を", "に", "が", "と", "で", "から", "へ")


@dataclass(frozen=True)
class Sentence:
    words: list[Morpheme]
    slot: Slot
    owner: (
        Entry  # the word that stands in the slot: the target, or the key if the sentence is borrowed from it
    )
    origin: Origin = "passage"
    translation: str = ""  # only an example has one
    grade: int = 0  # of a teacher's sentence, whose question is no easier than it is
    source: str = ""  # its credit, if it is not the teacher's own

    @cached_property
    def text(self) -> str:
        return "".join(word.surface() for word in self.words)

    @property
    def parts(self) -> tuple[str, str, str]:
        """The text before, in and after the slot."""
        start, end = self.words[self.slot.start].begin(), self.words[self.slot.end - 1].end()
        return self.text[:start], self.text[start:end], self.text[end:]

    @cached_property
    def other_words(self) -> list[Morpheme]:
        outside = self.words[: self.slot.start] + self.words[self.slot.end :]
        return [word for word in outside if word.part_of_speech()[0] in CONTENT_WORDS]

    def mentions(self, entry: Entry) -> bool:
        return entry.normal_form in self._other_normal_forms

    @cached_property
    def _other_normal_forms(self) -> set[str]:
        return {word.normalized_form() for word in self.other_words}

    @cached_property
    def particle_after(self) -> str:
        return self.words[self.slot.end].normalized_form() if self.slot.end < len(self.words) else ""

    @cached_property
    def needs_action_noun(self) -> bool:
        """As in 準備をする."""
        following = [word.normalized_form() for word in self.words[self.slot.end : self.slot.end + 2]]
        return self.slot.pos == "noun" and following == ["を", "為る"]

    @cached_property
    def is_negative(self) -> bool:
        return any(word.normalized_form() in ("ない", "無い", "ず") for word in self.words[self.slot.end :])

    @cached_property
    def voice(self) -> str:
        """`vt` where the sentence plainly needs a transitive verb."""
        particles = {particle for _, particle in self.arguments}
        if self.slot.pos != "verb":
            return ""
        has_object = "を" in particles and self.owner.senses[0].voices != {"vi"}
        return "vt" if self.slot.form == "passive" or has_object else ""

    @cached_property
    def arguments(self) -> list[tuple[str, str]]:
        """The (noun, particle) pairs between the slot and the previous predicate, nearest first."""
        found = []
        for index in range(self.slot.start - 1, 0, -1):
            word = self.words[index]
            if word.part_of_speech()[0] == "動詞":
                break
            if word.part_of_speech()[0] == "助詞" and word.surface() in (*_CASES, "は", "も"):
                found.append((self.words[index - 1].normalized_form(), word.surface()))
        return found

    def _next(self, kinds: tuple[str, ...]) -> str:
        """The key of the next word of these kinds; of 準備する, that is 準備."""
        for index in range(self.slot.end, len(self.words)):
            word, before = self.words[index], self.words[index - 1]
            if word.part_of_speech()[0] in kinds:
                compound = word.normalized_form() == "為る" and before.part_of_speech()[2] == "サ変可能"
                return (before if compound and index > self.slot.end else word).normalized_form()
        return ""

    def companies(self, usage: Usage) -> list[list[Company]]:
        """For each word that the slot is tied to, the words that real text ties to it in the same way."""
        return [
            [usage.company(partner, link, partner_first) for link in links]
            for partner, links, partner_first in self._ties()
            if partner
        ]

    def _ties(self) -> list[tuple[str, tuple[str, ...], bool]]:
        slot = self.slot
        if slot.pos == "verb":
            return [(noun, _links(particle), True) for noun, particle in self.arguments[:2]]
        if slot.pos == "adverb" or slot.form == "adverbial":
            return [(self._next(("動詞", "形容詞", "形状詞")), ("", "だ", "に", "と"), False)]
        if slot.form == "attributive" and self.words[slot.end].part_of_speech()[0] == "名詞":
            return [(self._next(("名詞",)), ("", "だ"), False)]
        if slot.pos == "adjective":
            subjects = [noun for noun, particle in self.arguments if particle in ("が", "は", "も")][:1]
            return [
                tie for noun in subjects for tie in ((noun, ("", "だ"), False), (noun, ("が", "は"), True))
            ]
        ties: list[tuple[str, tuple[str, ...], bool]] = []
        particle = self.particle_after
        if particle == "の":
            ties.append((self._next(("名詞",)), ("の",), False))
        elif particle in (*_CASES, "は", "も"):
            ties.append((self._next(("動詞", "形容詞", "形状詞")), _links(particle), False))
        before = [word.normalized_form() for word in self.words[max(slot.start - 2, 0) : slot.start]]
        if len(before) == 2 and before[1] in ("の", "だ"):
            ties.append((before[0], (before[1],), True))
        elif before and self.words[slot.start - 1].part_of_speech()[0] == "形容詞":
            ties.append((before[-1], ("",), True))
        return ties

    @cached_property
    def english(self) -> str:
        """The translation's stems, spaced so that a gloss's core can be looked for in it."""
        return f" {' '.join(glosses.stems(self.translation))} "


def _links(particle: str) -> tuple[str, ...]:
    return ("は", "が", "を") if particle in ("は", "も") else (particle,)


def in_text(
    target: Entry, words: list[Morpheme], lexicon: Lexicon, origin: Origin = "passage", translation: str = ""
) -> Sentence | None:
    """The sentence, if the target stands in it once, by itself and in a form that other words can take."""
    places = [index for index, word in enumerate(words) if word.normalized_form() == target.normal_form]
    slot = find_slot(target, words, places[0]) if len(places) == 1 else None
    if not slot or _is_in_phrase(target, words, slot, lexicon):
        return None
    return Sentence(words, slot, target, origin, translation)


def _is_in_phrase(target: Entry, words: list[Morpheme], slot: Slot, lexicon: Lexicon) -> bool:
    """腹 in 腹が立つ, or 従う in に従って."""
    for start in range(max(slot.head - 3, 0), slot.head + 1):
        text = ""
        for end in range(start, min(slot.head + 5, len(words))):
            own = start >= slot.start and (end == slot.head or (slot.pos == "adverb" and end < slot.end))
            if end >= slot.head and not own:
                spellings = {text + words[end].surface(), text + words[end].dictionary_form()}
                if any(map(lexicon.is_phrase, spellings.difference(target.forms))):
                    return True
            if not lexicon.begins_a_phrase(text := text + words[end].surface()):
                break
    return False


def entry_of(word: Morpheme, lexicon: Lexicon) -> Entry | None:
    """The dictionary's entry for a word of a sentence."""
    entries = lexicon.with_normal_form(word.normalized_form())
    lemma = word.dictionary_form_morpheme()
    read_so = [entry for entry in entries if hiragana(entry.reading) == hiragana(lemma.reading_form())]
    return next(iter(read_so or entries or lexicon.find(word.dictionary_form())), None)


def examples(owner: Entry, grade: int, lexicon: Lexicon) -> list[Sentence]:
    """The word's example sentences that are fit for a class of this grade."""
    found = []
    for text, translation in lexicon.examples(owner.normal_form)[: thresholds.EXAMPLES_READ]:
        if not _PLAIN.fullmatch(text) or _OFF_REGISTER.search(text):
            continue
        sentence = in_text(owner, analyse(text), lexicon, "example", translation)
        if sentence and suits(sentence, grade, lexicon):
            found.append(sentence)
            if len(found) == thresholds.EXAMPLES_KEPT:
                break
    return found


def _may_be_misread(word: Morpheme, lexicon: Lexicon) -> bool:
    """Sudachi reads 米 as べい and 金 as きん, where learners know こめ and かね first."""
    nouns = [entry for entry in lexicon.find(word.surface()) if entry.pos == "noun"]
    listed = [entry for entry in nouns if entry.level] or [entry for entry in nouns if entry.commonness > 1]
    reading = hiragana(word.reading_form())
    first = min((entry.grade for entry in listed), default=0)
    usual = {hiragana(entry.reading) for entry in listed if entry.grade == first}
    return bool(listed and kanji_in(word.surface())) and usual != {reading}


def _may_be_a_name(word: Morpheme, entry: Entry | None, sentence: Sentence) -> bool:
    """Sudachi takes ジム for a gym, though the translation has none."""
    if not entry or not sentence.translation or script_of(word.surface()) != "katakana":
        return False
    meant = {stem for sense in entry.senses for gloss in sense.glosses for stem in glosses.stems(gloss)}
    return meant.isdisjoint(sentence.english.split())


def suits(sentence: Sentence, grade: int, lexicon: Lexicon) -> bool:
    """No name, no dropped particle, a predicate at the end, and no word far above the level."""
    words = sentence.words
    if any(word.is_oov() or word.part_of_speech()[1] in ("固有名詞", "フィラー") for word in words):
        return False
    if (
        words[-2].part_of_speech()[0] not in ("動詞", "助動詞", "形容詞")
        and words[-2].part_of_speech()[1] != "終助詞"
    ):
        return False
    if words[0].part_of_speech()[0] == "接続詞" or sentence.text.endswith(("からです。", "からだ。")):
        return False  # it leans on a sentence before it
    if not any(word.part_of_speech()[1] in ("格助詞", "係助詞") for word in words):
        return False
    if any(word.part_of_speech()[4].startswith("文語") for word in words):
        return False
    # A number or counter gets no furigana, so its kanji must be known.
    if not all(reading_of(words, n) or is_readable(word.surface(), grade) for n, word in enumerate(words)):
        return False
    above = 0
    for word in sentence.other_words:
        if word.part_of_speech()[1] not in ("数詞", "助動詞語幹", "非自立可能"):
            entry = entry_of(word, lexicon)
            if _may_be_misread(word, lexicon) or _may_be_a_name(word, entry, sentence):
                return False
            above += max(0, (grade_of(entry) if entry else 6) - max(grade, 1)) ** 2
    return above <= max(grade - N4, 0) and not (grade <= N4 and _WRITTEN.search(sentence.text))
