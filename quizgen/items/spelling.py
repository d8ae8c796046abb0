"""表記: how the underlined kana are written, in kanji, or for beginners in katakana."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lexicon import kanji, ruby
from lexicon.dictionary.levels import kanji_grades
from lexicon.dictionary.words import Entry
from lexicon.lookup import Written, look_up
from lexicon.script import hiragana, kanji_in
from lexicon.spelling import N1, N4, is_readable
from lexicon.sudachi import dictionary
from quizgen.items import underlining, wording, writtenform
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import Item, Option, Typing
from quizgen.items.pools import Pool
from quizgen.maker import thresholds
from quizgen.maker.distractors import shapes
from quizgen.maker.order import Order
from quizgen.maker.sentences import standing
from quizgen.maker.sentences.standing import Standing
from quizgen.maker.words import neighbours
from quizgen.maker.words.targets import Target

_KATAKANA = re.compile("[ァ-ヴー]{2,}")


class Writer(writtenform.FormWriter):
    kind = "spelling"

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        entry = target.entry
        for word, grade in self.places(target, order):
            is_loanword = grade <= (N4 if target.asked_as else 0) and _KATAKANA.fullmatch(word.spelt)
            # The exam has one in five, but they are half the words that a beginner can spell.
            if is_loanword and not target.asked_as and (entry.id // 10 + order.seed) % 4:
                return
            if not (is_loanword or self.is_taught(target, word, grade)):
                continue
            if kanji_in(word.spelt) & kanji_in(word.showing("").text) or word.spelt in word.frame.source:
                continue
            if not (target.is_wanted or _suits(word, grade)):
                continue
            if len(order.kinds) > 1 and not word.showing("").text and not self._is_fair_alone(word):
                continue
            key = word.spelt + word.ending
            stem = word.showing(hiragana(word.spoken) + word.ending)
            item = self.draft(target, order, word.sense, stem, Option(key, key))
            join = partial(self._invented, word)
            if is_loanword:
                yield self.invented(target, item, shapes.in_katakana(word.spelt, join))
            elif pool := self.real(target, item, self._real(entry, word, grade)):
                yield pool
            elif target.is_wanted or not standing.conjugation(entry):
                near = neighbours.of(self.features)
                yield self.invented(target, item, shapes.misspellings(entry, word.root, grade, near, join))

    def _is_fair_alone(self, word: Standing) -> bool:
        """Its kana say which word it is, and it is not one that people only ever have to read."""
        sounds_so = self.features.lexicon.anywhere(word.spoken + word.okurigana)
        return len(sounds_so) < 2 and all(kanji.of(one).is_joyo for one in kanji_in(word.spelt))

    def _real(self, entry: Entry, word: Standing, grade: int) -> dict[Option, float]:
        """A native word of one kanji gets others that have its okurigana."""
        if len(word.spelt) > 1 or not word.okurigana:
            return {}
        found, own = {}, kanji.of(word.spelt)
        for other, _, merit in self.native_rivals(entry, word, grade, in_kanji=True):
            root = other.sense.spelling.removesuffix(word.okurigana)
            is_like = len(root) == 1 and root != other.sense.spelling
            if is_like and is_readable(root, grade + 1) and self._invented(word, [root]):
                looks = thresholds.CONFUSABLE_BONUS * (root in own.alike + own.near)
                found[writtenform.rival(root + word.ending, other)] = merit + looks
        return found

    def _invented(self, word: Standing, pieces: list[str]) -> str | None:
        """None if any dictionary reads it as the target is read, or if it has one kanji twice."""
        root = "".join(pieces)
        text, spoken = root + word.okurigana, hiragana(word.spoken) + word.okurigana
        readings = {form for entry in self.features.lexicon.anywhere(text) for form in entry.forms}
        readings |= {
            one.reading_form() for one in dictionary().lookup(text) if not _is_name(one.part_of_speech())
        }
        readings |= {reading.replace(".", "") for reading in kanji.of(root).kun}
        is_doubled = len(kanji_in(root)) < len(kanji_in(word.spelt))
        return None if is_doubled or spoken in map(hiragana, readings) else root + word.ending

    def is_right(self, item: Item, text: str) -> bool:
        kana = ruby.plain(item.stem.marked_target)
        found = look_up(Written(text, kana), self.features.lexicon).likely if kanji_in(text) else ()
        return any(entry.id == item.entry or not item.sentence for entry in found)


def _suits(word: Standing, grade: int) -> bool:
    """A class of this grade is taught to write its kanji, and no 々 points to the answer."""
    return "々" not in word.spelt and all(
        kanji_grades().get(one, N1 + 1) <= grade for one in kanji_in(word.spelt)
    )


def _is_name(pos: tuple[str, ...]) -> bool:
    return pos[1] == "固有名詞"


def _recognises(typing: Typing) -> bool:
    word, key = underlining.underlined(typing), ruby.plain(typing.key)
    if not word or word != hiragana(word) or kanji_in(word) or word == key:
        return False
    return word in writtenform.readings(key)


def _layout(item: Item) -> Layout:
    said = wording.instructions(
        item,
        "＿＿＿の言葉を漢字で書くとき、最もよいものを",
        "＿＿＿の　ことばは　どう　かきますか。",
        "書き方は？",
    )
    return Layout(*said, *item.stem.parts)


def _tested(item: Item) -> str:
    return Standing.alone(item.key.text, ruby.plain(item.stem.marked_target)).marked


def _hide(item: Item, marked: str) -> str:
    if _KATAKANA.fullmatch(item.key.text):
        return marked.replace(item.key.text, hiragana(item.key.text))
    return writtenform.rewritten(marked, writtenform.root_of(item.key.text), in_kana=True)


def _is_given_away(item: Item, other: Item) -> bool:
    """The word stands in another, without furigana, or in the title of an article that is credited."""
    root = writtenform.root_of(item.key.text)
    return len(root) > 1 and any(root in ruby.plain(text) for text in (*other.texts, *other.sources))


def _conceal(item: Item) -> Item:
    before, word, after = (_hide(item, part) for part in item.stem.parts)
    stem = replace(item.stem, marked_before=before, marked_target=word, marked_after=after)
    return writtenform.bare_options(replace(item, stem=stem))


KIND = Kind(
    title="表記",
    writer=Writer,
    recognises=_recognises,
    parse=underlining.parse,
    layout=_layout,
    subjects=writtenform.subjects,
    is_last_resort=lambda target: not target.entry.id or writtenform.is_set_phrase(target),
    conceal=_conceal,
    hide=_hide,
    is_given_away=_is_given_away,
    tested=_tested,
    typed_option=lambda text, item: ruby.plain(text),
)
