"""意味: a word and four meanings, or the reverse. The wrong ones are neighbours' that share no sense."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from lexicon import furigana, romaji, ruby, spelling
from lexicon.dictionary import glosses
from lexicon.dictionary.words import Entry
from lexicon.lookup import word_of
from lexicon.script import JAPANESE, kanji_in, searchable
from lexicon.wordbook import WordSense
from quizgen.items import underlining, wording
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import Form, Item, Option, Stem, Typing
from quizgen.items.pools import Pool, PoolWriter
from quizgen.maker import thresholds
from quizgen.maker.order import Order
from quizgen.maker.sentences import standing
from quizgen.maker.sentences.printing import short_meaning
from quizgen.maker.words import neighbours
from quizgen.maker.words.apartness import share_no_sense
from quizgen.maker.words.targets import Target

_LOANWORD = re.compile("[ァ-ヴー]{2}")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")


class Writer(PoolWriter):
    kind = "meaning"

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        entry, sense = target.entry, next(iter(target.senses), None)
        # The wordbook's meanings are narrower than the dictionary's, and than a field's sentences may be.
        sense = None if order.own_sentences else sense
        if order.own_sentences and len(entry.senses) > 1 and target.sense is None and not target.meaning:
            return
        meaning = target.meaning or (sense.meaning if sense else short_meaning(entry, target.sense))
        if not meaning or target.spelling in meaning:
            return
        # A loanword's English is the word itself, so it is asked only by name.
        is_echoed = _LOANWORD.search(target.spelling) or any(
            romaji.spells(one, entry.reading) for one in meaning.split()
        )
        if is_echoed and not target.meaning and (order.own_sentences or order.passage or not target.asked_as):
            return
        grade = self.grade(target, order, sense)
        word = _marked(target.spelling, entry.reading, grade if not target.is_spelt else spelling.N1)
        key = Option(word, target.spelling, entry.reading, meaning, entry.level)
        # In kana it could be any word that sounds so.
        rivals = [entry, *self.features.lexicon.anywhere(ruby.plain(word))]
        words = self._of_the_list(target, grade, rivals) if target.meaning else {}
        # A long meaning would stand out among short ones.
        can_go_forward = len(words) >= 3 or (
            not target.meaning and len(meaning) < 2 * thresholds.MEANING_LENGTH
        )
        words = words if len(words) >= 3 else self._neighbours(target, grade, rivals, meaning)
        if can_go_forward:
            meanings = {_turned(option): merit for option, merit in words.items()}
            for stem in self._stems(target, order, word, sense):
                yield Pool(self.draft(target, order, sense, stem, _turned(key), meaning=meaning), meanings)
        if not order.own_sentences:
            stem = Stem("", meaning, "")
            yield Pool(self.draft(target, order, sense, stem, key, form="reverse", meaning=meaning), words)

    def _stems(self, target: Target, order: Order, word: str, sense: WordSense | None) -> Iterator[Stem]:
        """A teacher's sentence only where the sense that it uses is known."""
        is_known = target.meaning or len(target.entry.senses) == 1 or target.sense is not None
        for example in () if order.word_only else target.examples:
            # A list's own example is in the sense that the list means.
            if not (is_known or (sense and not order.passage and not example.source)):
                continue
            if found := standing.in_example(target.entry, example, self.features):
                yield found.showing(found.marked)
        yield Stem("", word, "")

    def _of_the_list(self, target: Target, grade: int, rivals: list[Entry]) -> dict[Option, float]:
        """Only the list's other words have meanings in its language."""
        model, own = self.features.chosen, _words_of(target.meaning)
        others = [one for one in target.peers if one.meaning and own.isdisjoint(_words_of(one.meaning))]
        nearness = model.to_each(target.entry, [other.entry for other in others])
        merits = (
            (near + thresholds.SAME_CLASS_BONUS * (other.entry.word_class == target.entry.word_class), other)
            for near, other in zip(nearness, others, strict=True)
        )
        fitting = (
            (
                Option(_marked(e.spelling, e.reading, grade), e.spelling, e.reading, other.meaning, e.level),
                merit,
            )
            for merit, other in sorted(merits, key=lambda pair: -pair[0])
            if share_no_sense(rivals, e := other.entry, self.features)
        )
        return _distinct(fitting)

    def _neighbours(
        self, target: Target, grade: int, rivals: list[Entry], meaning: str
    ) -> dict[Option, float]:
        near, own = neighbours.of(self.features), _words_of(meaning)
        if not (target.entry.word_class or target.senses):
            return self._expressions(target, grade, rivals, own)
        fitting = (
            (Option(_marked(s.spelling, s.reading, grade), s.spelling, s.reading, s.meaning, s.level), merit)
            for word, merit in near.nearest(target.entry, near.by_class[target.entry.word_class or "noun"])
            if word.grade <= max(grade, spelling.N4) and own.isdisjoint(_words_of((s := word.sense).meaning))
            if s.number or len(s.meaning) < thresholds.MEANING_LENGTH
            if share_no_sense(rivals, word.entry, self.features)
        )
        return _distinct(fitting)

    def _expressions(
        self, target: Target, grade: int, rivals: list[Entry], own: set[str]
    ) -> dict[Option, float]:
        """A greeting, a conjunction or a counter gets others of its sort."""
        features, sort = self.features, target.entry.tags[0]
        listed = [
            e
            for e in features.lexicon.expressions()
            if e.grade <= max(grade, spelling.N3) and len(e.reading) > 1
        ]
        nearness = features.topics.compare(target.entry, listed)[1]
        merits = (
            (
                near
                + (e.tags[0] == sort)
                - thresholds.LENGTH_PENALTY * abs(len(e.reading) - len(target.entry.reading)),
                e,
            )
            for near, e in zip(nearness, listed, strict=True)
        )
        fitting = (
            (
                Option(
                    _marked(e.spelling, e.reading, grade), e.spelling, e.reading, short_meaning(e), e.level
                ),
                merit,
            )
            for merit, e in sorted(merits, key=lambda pair: -pair[0])
            if own.isdisjoint(_words_of(short_meaning(e))) and share_no_sense(rivals, e, features)
        )
        return _distinct(fitting)

    def is_right(self, item: Item, text: str) -> bool:
        lexicon = self.features.lexicon
        own, other = lexicon.entry(item.entry or 0), word_of(text, lexicon)
        return bool(own and other and other.id in self.features.candidates.links(own))


def _distinct(ranked: Iterable[tuple[Option, float]]) -> dict[Option, float]:
    """The first few, of which no two are glossed alike."""
    found: dict[Option, float] = {}
    for option, merit in islice(ranked, 3 * thresholds.POOL_SIZE):
        if all(_words_of(option.meaning).isdisjoint(_words_of(other.meaning)) for other in found):
            found[option] = merit
        if len(found) == thresholds.POOL_SIZE:
            break
    return found


@lru_cache(maxsize=4096)
def _words_of(meaning: str) -> set[str]:
    """English is compared by its stems, and another language by whole meanings."""
    stems = set(glosses.stems(glosses.without_brackets(meaning))) if meaning.isascii() else set()
    whole = {part.strip() for part in re.split("[,;/、，；]", searchable(meaning))}
    return (stems - glosses.FUNCTION_WORDS | whole) - {""}


def _marked(text: str, reading: str, grade: int) -> str:
    return ruby.mark(furigana.align(text, reading)) if spelling.is_readable(text, grade) else reading


def _turned(word: Option) -> Option:
    """The meaning as the option, explained by its word."""
    return replace(word, marked=word.meaning, meaning="")


def _is_foreign(text: str) -> bool:
    return not JAPANESE.search(text)


def _recognises(typing: Typing) -> bool:
    return all(map(_is_foreign, typing.options)) != _is_foreign(typing.sentence or typing.word)


def _parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    """A meaning in Chinese has kanji too, so it is known by the item's old form or its options' kana."""
    prompt = typing.sentence.strip("【】") or typing.word
    is_chinese = kanji_in(prompt) and not _KANA.search(prompt) and any(map(_KANA.search, typing.options))
    if (
        old.form == "reverse"
        if old and old.kind == "meaning"
        else typing.is_reverse or _is_foreign(prompt) or is_chinese
    ):
        return "reverse", Stem("", prompt, "")
    return underlining.parse(typing, old)


def _layout(item: Item) -> Layout:
    if item.form == "reverse":
        said = wording.instructions(
            item,
            "次の意味の言葉として最もよいものを",
            "つぎの　いみの　ことばは　どれですか。",
            "この意味の言葉は？",
        )
        return Layout(*said, item.stem.marked_target, "", "")
    said = wording.instructions(
        item, "＿＿＿の言葉の意味として最もよいものを", "＿＿＿の　ことばは　どんな　いみですか。", "意味は？"
    )
    return Layout(*said, *item.stem.parts)


def _is_last_resort(target: Target) -> bool:
    """A word that has a sentence is better asked in it, unless the teacher gave its meaning."""
    return bool(target.senses or target.sentences is not None) and not target.meaning


KIND = Kind(
    title="意味",
    writer=Writer,
    recognises=_recognises,
    parse=_parse,
    layout=_layout,
    subjects=lambda item: [("meaning", searchable(item.target), searchable(item.reading))],
    is_last_resort=_is_last_resort,
    tested=lambda item: item.key.marked if item.form == "reverse" else item.stem.marked_target,
    typed_option=lambda text, item: None if item.form == "reverse" else text,
)
