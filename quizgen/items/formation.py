"""語形成: the prefix, suffix or half of a compound verb that completes a word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lexicon import furigana, ruby, wordbook
from lexicon.dictionary.words import LEVELS
from lexicon.furigana import listed
from lexicon.script import KANJI
from lexicon.wordbook import WordSense
from quizgen.items import blanks
from quizgen.items.interface import Kind
from quizgen.items.item import Form, Item, Option, Stem, Typing
from quizgen.items.pools import Pool, PoolWriter
from quizgen.items.underlining import cut
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.order import Order
from quizgen.maker.words import targets
from quizgen.maker.words.targets import Target

_WORD_BEFORE = re.compile(f"(?:[{KANJI}ァ-ヴー]+|[{KANJI}][いきぎしちびみりえけげせてべめれ])$")
_WORD_AFTER = re.compile(f"[{KANJI}ァ-ヴー]+")


class Writer(PoolWriter):
    kind = "formation"

    def of_level(self, order: Order) -> Iterable[Target]:
        return targets.of_level(order, self.features.candidates, self.features.wordbook.formations)

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        model = self.features.chosen
        for sense in self.features.wordbook.formations.get(target.entry.id, ()):
            # Its pieces can only be told apart in kanji.
            is_readable = order.reaches(LEVELS.index(sense.level)) and order.class_level not in LEVELS[:2]
            # A passage, printed above, would show the word whole.
            if is_readable and not (order.word_only or order.passage):
                stem = _stem(sense)
                own = model.of_text(ruby.plain(stem.marked_target))
                wrong = {
                    Option(text, text): cosine(own, model.of_text(text)) or 0.0 for text in sense.misfits
                }
                key = ruby.plain(stem.marked_target)
                yield Pool(self.draft(target, order, sense, stem, Option(key, key)), wrong)

    def is_right(self, item: Item, text: str) -> bool:
        key = item.key.text
        return key in item.target and bool(self.features.lexicon.anywhere(item.target.replace(key, text, 1)))


def _stem(sense: WordSense) -> Stem:
    """The rest of the word has its share of the word's reading, or else its own: 風邪 in 風邪気味."""
    before, piece, after = re.split("[【】]", sense.cloze)
    opens = len(ruby.plain(before))
    start = ruby.plain(before + piece + after).find(sense.spelling[:-1], max(opens - len(sense.spelling), 0))
    pieces = ruby.by_start(before, piece, after)
    for offset, (text, reading) in ruby.by_start(furigana.by_kanji(sense.spelling, sense.reading)).items():
        if reading and len(text) == 1:
            pieces[start + offset] = text, reading
    before, _, after = furigana.completed(cut(ruby.mark(list(pieces.values())), [opens, opens + len(piece)]))
    [before], [after] = furigana.completed([before]), furigana.completed([after])
    return Stem(before, piece, after, sense.translation, wordbook.CREDIT)


def _parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    form, stem = blanks.parse(typing, old)
    return form, replace(stem, marked_target=ruby.plain(stem.marked_target))


def _word(stem: Stem) -> str:
    before, piece, after = map(ruby.plain, stem.parts)
    left, right = _WORD_BEFORE.search(before), _WORD_AFTER.match(after)
    return piece + right[0] if right and not left else (left[0] if left else "") + piece


def _recognises(typing: Typing) -> bool:
    """Its options are single kanji, and the key makes a word with what stands beside the blank."""
    if not blanks.has_blank(typing) or not all(
        re.fullmatch(f"[{KANJI}]", ruby.plain(one)) for one in typing.options
    ):
        return False
    word = _word(blanks.parse(typing, None)[1])
    return len(word) > 1 and bool(listed.readings(word))


KIND = Kind(
    title="語形成",
    writer=Writer,
    recognises=_recognises,
    parse=_parse,
    layout=blanks.layout,
    subjects=blanks.subjects,
    conceal=blanks.conceal,
    is_given_away=lambda item, other: any(item.target in ruby.plain(text) for text in other.texts),
    tested=lambda item: _word(item.stem),
    typed_option=lambda text, item: ruby.plain(text),
)
