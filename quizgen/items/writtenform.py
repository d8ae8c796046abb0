"""What reading and spelling questions share: a word in kanji, in a sentence if it has one."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from lexicon import furigana, ruby, spelling
from lexicon.dictionary.words import Entry
from lexicon.furigana import listed
from lexicon.script import KANJI, hiragana, kanji_in, searchable
from lexicon.sudachi import analyse, dictionary
from quizgen.items.item import Item, Option
from quizgen.items.pools import Pool, PoolWriter
from quizgen.maker import thresholds
from quizgen.maker.order import Order
from quizgen.maker.sentences import standing
from quizgen.maker.sentences.printing import short_meaning
from quizgen.maker.sentences.standing import Standing
from quizgen.maker.words import neighbours
from quizgen.maker.words.glossing import level_penalty
from quizgen.maker.words.neighbours import Word
from quizgen.maker.words.targets import Target


class FormWriter(PoolWriter):
    def places(self, target: Target, order: Order) -> Iterator[tuple[Standing, int]]:
        """The teacher's sentences, the wordbook's, and then the word alone, each with its grade."""
        entry = target.entry
        # An idiom is not drawn for its kanji.
        if not entry.reading or not (target.asked_as or (entry.pos and entry.tags[0] != "exp")):
            return
        grade = self.grade(target, order, next(iter(target.senses), None))
        if not order.word_only:
            for example in target.examples:
                if found := standing.in_example(entry, example, self.features):
                    yield found, grade
            for sense in () if order.own_sentences else self.meant(target, order):
                if kanji_in(sense.spelling) == kanji_in(target.spelling) or not target.is_spelt:
                    own = self.grade(target, order, sense)
                    yield from ((found, own) for found in standing.in_wordbook(entry, sense, own))
        if order.word_only or (target.asked_as and not order.passage):
            yield Standing.alone(target.spelling, entry.reading), grade

    def invented(self, target: Target, item: Item, sets: Mapping[tuple[str, ...], float]) -> Pool:
        floor = -math.inf if target.is_wanted else thresholds.MIN_MERIT[self.kind]
        good = {three: merit for three, merit in sets.items() if merit >= floor}
        ranked = sorted(good, key=good.__getitem__)
        merits = {text: good[three] for three in ranked for text in three}
        return Pool(item, {self._explained(text): merit for text, merit in merits.items()}, good)

    def _explained(self, text: str) -> Option:
        """An invented spelling may happen to be a word. What is in kana could be too many."""
        found = self.features.lexicon.anywhere(text) if kanji_in(text) else ()
        if entry := next((one for one in found if one.commonness), None):
            return Option(text, text, entry.reading, short_meaning(entry))
        is_none = not found and len(kanji_in(text)) == len(text) > 1
        return Option(text, text, meaning="not in the dictionary" * is_none)

    def real(self, target: Target, item: Item, rivals: Mapping[Option, float]) -> Pool | None:
        floor = -math.inf if target.is_wanted else thresholds.MIN_RIVAL_MERIT
        near = {option: merit for option, merit in rivals.items() if merit >= floor}
        return Pool(item, near) if len({option.text for option in near}) >= 3 else None

    def is_taught(self, target: Target, word: Standing, grade: int) -> bool:
        """The teacher wrote it in kanji, or a textbook of this grade would."""
        is_japanese = kanji_in(word.spelt) and not re.search(f"[^{KANJI}ぁ-んァ-ヴー]", word.spelt)
        return bool(is_japanese) and (target.is_spelt or spelling.is_readable(word.spelt, grade))

    def native_rivals(
        self, entry: Entry, word: Standing, grade: int, in_kanji: bool = False
    ) -> Iterator[tuple[Word, str, float]]:
        """Real words that are shaped and inflected like it, the nearest first, with their root's reading."""
        near, own = neighbours.of(self.features), standing.conjugation(entry)
        shape = "".join(".+" if reading else hiragana(text) for text, reading in word.root)
        rows = near.read_like(entry.word_class, f"{shape}{word.okurigana}")
        fitting = (
            (other, other.reading.removesuffix(word.okurigana), nearness)
            for other, nearness in near.nearest(entry, rows)
            if other.grade <= grade + 1
            and standing.conjugation(other.entry) == own
            and len(kanji_in(other.spelling))
            in {len(kanji_in(word.spelt)), *[0] * (not in_kanji and len(word.spelt) == 1)}
            and other.reading == hiragana(other.reading)
            and kanji_in(word.spelt) not in map(kanji_in, other.entry.forms)
        )
        for other, root, nearness in islice(fitting, thresholds.RIVALS):
            # It must be able to stand where the target does.
            is_misplaced = _grammar(other.entry) != _grammar(entry)
            yield (
                other,
                root,
                nearness - thresholds.GRAMMAR_PENALTY * is_misplaced - level_penalty(other.grade, grade),
            )


def _grammar(entry: Entry) -> tuple[bool, bool]:
    return "vt" in entry.tags, entry.word_class == "noun" and "adv" in entry.tags


def rival(text: str, word: Word) -> Option:
    sense = word.sense
    return Option(text, sense.spelling, sense.reading, sense.meaning, sense.level)


def readings(word: str) -> set[str]:
    """Every way in which a typed word might be read, in any inflection."""
    words = analyse(word)
    found = {ruby.spoken(furigana.annotate(word)), *(one.reading for one in listed.readings(word))}
    found |= {one.reading_form() for one in dictionary().lookup(word)}
    if words:
        first, rest = words[0], word[words[0].end() :]
        found |= {one.reading + rest for one in listed.inflected(first.surface(), first.dictionary_form())}
    return set(map(hiragana, found))


def is_set_phrase(target: Target) -> bool:
    """Misread or misspelt, it is only absurd."""
    return bool(target.entry.id) and target.entry.tags[0] in ("exp", "int")


def subjects(item: Item) -> list[tuple[str, ...]]:
    """A word's reading question answers its spelling question."""
    return [("written", searchable(item.target), searchable(item.reading))]


def root_of(marked: str) -> str:
    return re.sub(f"(?<=[{KANJI}])[ぁ-ん]+$", "", ruby.plain(marked))


def sound_of(item: Item) -> str:
    """What its word sounds like in any inflection. Empty if that is short enough to be met by chance."""
    sound = item.reading[:-1] if re.search("[ぁ-ん]$", item.target) else item.reading
    return sound if len(sound) > 2 else ""


def rewritten(marked: str, root: str, in_kana: bool) -> str:
    """Wherever the root has furigana, in a longer word too, that word loses either it or its kanji.

    A root of one kanji is read otherwise in most of its compounds, so those are left.
    """
    if root[:1] not in marked or not kanji_in(root):
        return marked
    was = ruby.by_start(marked)
    pieces = dict(was)
    for found in re.finditer(re.escape(root), ruby.plain(marked)):
        own = [n for n, (text, _) in was.items() if n < found.end() and n + len(text) > found.start()]
        for place in own if len(root) > 1 or [was[n][0] for n in own] == [root] else ():
            text, reading = was[place]
            pieces[place] = (reading if in_kana and reading else text), ""
    return ruby.mark(list(pieces.values())) if pieces != was else marked


def bare_options(item: Item) -> Item:
    return replace(item, options=tuple(replace(option, marked=option.text) for option in item.options))
