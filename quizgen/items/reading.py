"""漢字読み: how the underlined word is read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lexicon import kanji, ruby
from lexicon.dictionary import decency
from lexicon.lookup import Written, look_up
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import dictionary
from quizgen.items import underlining, wording, writtenform
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import Form, Item, Option, Stem, Typing
from quizgen.items.pools import Pool
from quizgen.maker import thresholds
from quizgen.maker.distractors import sounds
from quizgen.maker.order import Order
from quizgen.maker.sentences import standing
from quizgen.maker.sentences.standing import Standing
from quizgen.maker.words import neighbours
from quizgen.maker.words.targets import Target


class Writer(writtenform.FormWriter):
    kind = "reading"

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        entry = target.entry
        for word, grade in self.places(target, order):
            if not self.is_taught(target, word, grade):
                continue
            key = word.spoken + word.ending
            item = self.draft(target, order, word.sense, word.showing(word.marked), Option(key, key))
            accepted = {reading.removesuffix(word.okurigana) for reading in self._readings(word)}
            is_barred = partial(self._is_barred, accepted, word.okurigana)
            if standing.conjugation(entry) or (len(word.spelt) == 1 and not _is_on(word.spelt, word.spoken)):
                rivals = {
                    writtenform.rival(root + word.ending, other): merit
                    - thresholds.LENGTH_PENALTY * abs(len(root) - len(word.spoken))
                    for other, root, merit in self.native_rivals(entry, word, grade)
                    if not is_barred(root)
                    and not _is_on(other.sense.spelling, other.sense.reading)
                    and _shares_a_kanji_s_sound(word, root)
                }
                if pool := self.real(target, item, rivals):
                    yield pool
                    continue
            near = neighbours.of(self.features)
            yield self.invented(target, item, sounds.misreadings(word.root, word.ending, is_barred, near))

    def _is_barred(self, accepted: set[str], okurigana: str, root: str) -> bool:
        """It would be right, or it happens to be a rude word: くそ for 空想."""
        return root in accepted or any(
            map(decency.is_delicate, self.features.lexicon.find(root + okurigana)[:1])
        )

    def _readings(self, word: Standing) -> set[str]:
        """All that any dictionary gives for it, as a name too."""
        text = word.spelt + word.okurigana
        found = {form for entry in self.features.lexicon.anywhere(text) for form in entry.forms}
        found |= {one.reading_form() for one in dictionary().lookup(text)}
        return set(map(hiragana, found | {word.spoken + word.okurigana}))

    def is_right(self, item: Item, text: str) -> bool:
        word = ruby.plain(item.stem.marked_target)
        return not kanji_in(text) and bool(look_up(Written(word, text), self.features.lexicon).likely)


def _is_on(text: str, spoken: str) -> bool:
    return any(sound.is_on for sound in kanji.sounds(text, spoken) or ())


def _shares_a_kanji_s_sound(word: Standing, root: str) -> bool:
    """Otherwise either kanji of 先走る is enough to find the key."""
    sounds = [one.spoken for text, spoken in word.root for one in kanji.sounds(text, spoken) or ()]
    return len(sounds) < 2 or root.startswith(sounds[0]) or root.endswith(sounds[-1])


def _recognises(typing: Typing) -> bool:
    word = underlining.underlined(typing)
    if not kanji_in(word) or not all(re.fullmatch("[ぁ-ゖァ-ヺー]+", one) for one in typing.options):
        return False
    return hiragana(typing.key) in writtenform.readings(word)


def _parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    """The word's furigana is the key, whatever the tokenizer would make of it."""
    form, stem = underlining.parse(typing, old)
    word = Standing.alone(ruby.plain(stem.marked_target), ruby.plain(typing.key))
    return form, replace(stem, marked_target=word.marked)


def _layout(item: Item) -> Layout:
    said = wording.instructions(
        item,
        "＿＿＿の言葉の読み方として最もよいものを",
        "＿＿＿の　ことばは　ひらがなで　どう　かきますか。",
        "読み方は？",
    )
    return Layout(*said, *item.stem.parts)


def _is_given_away(item: Item, other: Item) -> bool:
    """Its reading is part of another's options, as with 外国 and 外国語, or another has the word in kana."""
    root, sound = writtenform.root_of(item.stem.marked_target), writtenform.sound_of(item)
    is_spelt_out = bool(sound) and any(sound in ruby.plain(text) for text in other.texts)
    return is_spelt_out or (len(root) > 1 and root in other.target)


def _conceal(item: Item) -> Item:
    """Nor is any of the word's kanji read out elsewhere in the sentence."""
    own = kanji_in(ruby.plain(item.stem.marked_target))
    before, word, after = (
        ruby.mark([(text, "" if own & kanji_in(text) else reading) for text, reading in ruby.segments(part)])
        for part in item.stem.parts
    )
    stem = replace(item.stem, marked_before=before, marked_target=word, marked_after=after)
    return writtenform.bare_options(replace(item, stem=stem))


KIND = Kind(
    title="漢字読み",
    writer=Writer,
    recognises=_recognises,
    parse=_parse,
    layout=_layout,
    subjects=writtenform.subjects,
    is_last_resort=writtenform.is_set_phrase,
    conceal=_conceal,
    is_given_away=_is_given_away,
    hide=lambda item, marked: writtenform.rewritten(
        marked, writtenform.root_of(item.stem.marked_target), False
    ),
    typed_option=lambda text, item: ruby.plain(text),
)
