"""Where a word stands in a sentence, by itself and in kanji, for the kinds that ask how it is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sudachipy import Morpheme

from lexicon import furigana, ruby, wordbook
from lexicon.dictionary.words import Entry
from lexicon.lookup import Written, look_up
from lexicon.script import KANJI, hiragana, kanji_in
from lexicon.sudachi import analyse
from lexicon.wordbook import WordSense
from quizgen.items.item import Stem
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Example
from quizgen.maker.sentences import written

_INFLECTING = ("v1", "v5", "v5k-s", "vs-i", "v-special", "adj-i", "adj-ix")


def conjugation(entry: Entry) -> str:
    return next((tag for tag in entry.tags if tag in _INFLECTING), "")


@dataclass(frozen=True)
class Standing:
    """慌てた is the root 慌《あわ》 and the ending てた, where the dictionary has the okurigana てる."""

    root: tuple[tuple[str, str], ...]
    okurigana: str
    ending: str
    frame: Stem  # around the word
    sense: WordSense | None = None

    @classmethod
    def alone(cls, spelling: str, reading: str, sense: WordSense | None = None) -> "Standing":
        root = furigana.align(spelling, reading)
        okurigana = root.pop()[0] if len(root) > 1 and not root[-1][1] else ""
        return cls(tuple(root), okurigana, okurigana, Stem("", "", ""), sense)

    @property
    def marked(self) -> str:
        return ruby.mark([*self.root, (self.ending, "")])

    @property
    def spelt(self) -> str:
        return "".join(text for text, _ in self.root)

    @property
    def spoken(self) -> str:
        return "".join(reading or text for text, reading in self.root)

    def showing(self, marked: str) -> Stem:
        return replace(self.frame, marked_target=marked)


def in_wordbook(entry: Entry, sense: WordSense, grade: int) -> Iterator[Standing]:
    word = Standing.alone(sense.spelling, sense.reading, sense)
    # The cloze comes first: the other sentence is written to say little about its word.
    for sentence, translation in (
        (sense.misfits and sense.cloze, sense.translation),
        (sense.sentence, sense.english),
    ):
        before, inside, after = re.split("[【】]", sentence or "【】")
        tail = "(?:(?!です|でした)[ぁ-ん])+" if conjugation(entry) else re.escape(word.okurigana)
        found = re.search(f"{re.escape(word.spelt)}({tail})", ruby.plain(inside))
        if found and _is_regular(entry, word, found[1]):
            word, (start, end) = replace(word, ending=found[1]), found.span()
            around = before + found.string[:start], found.string[end:] + after
            if not _is_in_compound(*around, word):
                before, _, after = written.printed((around[0], word.marked, around[1]), grade, found[0])
                yield replace(word, frame=Stem(before, "", after, translation, wordbook.CREDIT))


def in_example(entry: Entry, example: Example, features: Features) -> Standing | None:
    """As its writer spelt it, if it is there once and the sentence reads it as this word."""
    text, words = example.text, analyse(example.text)
    initials = {form[0] for form in entry.forms}
    spans = [
        (start, last)
        for first, word in enumerate(words)
        if text[start := word.begin()] in initials or word.dictionary_form()[:1] in initials
        for last in range(first, min(first + 4, len(words)))
        if text[start : words[last].begin()] + words[last].dictionary_form() in entry.forms
    ]
    if len(spans) != 1:
        return None
    [(start, last)] = spans
    spelling = text[start : words[last].begin()] + words[last].dictionary_form()
    word = Standing.alone(spelling, entry.reading)
    while conjugation(entry) and last + 1 < len(words) and _is_ending(words[last + 1]):
        last += 1
    end = words[last].end()
    ending = text[start + len(word.spelt) : end] if kanji_in(spelling) else ""
    if _is_in_compound(text[:start], text[end:], replace(word, ending=ending)):
        return None
    before, marked, after = furigana.completed([text[:start], text[start:end], text[end:]])
    if not kanji_in(spelling):
        word = replace(word, root=((marked, ""),), okurigana="", ending="")
        is_this = look_up(Written(spelling), features.lexicon).sure is entry
    else:
        word = replace(word, ending=ending)
        is_this = hiragana(ruby.spoken(marked)) == hiragana(ruby.spoken(word.marked))
    fits = is_this and ruby.plain(word.marked) == text[start:end]
    if example.source:
        before, _, after = furigana.only_sure([before, marked, after])
    return replace(word, frame=Stem(before, "", after, source=example.source)) if fits else None


def _is_ending(word: Morpheme) -> bool:
    pos = word.part_of_speech()
    if pos[1] == "接続助詞":
        return word.surface() in ("て", "で", "ば")
    return pos[0] == "助動詞" and pos[4] not in (
        "助動詞-デス",
        "助動詞-ダ",
        "助動詞-ラシイ",
        "文語助動詞-ベシ",
    )


def _is_regular(entry: Entry, word: Standing, ending: str) -> bool:
    """来る changes its root's sound, and 信じる is not 信ずる."""
    return ending.startswith(word.okurigana[:-1].removesuffix("す")) and not word.spelt.endswith("来")


def _is_in_compound(before: str, after: str, word: Standing) -> bool:
    """Its sound may change there: 会社 in 株式会社."""
    edges = ruby.plain(before)[-1:], "" if word.ending else ruby.plain(after)[:1]
    return any(re.match(f"[{KANJI}]", edge) for edge in edges)
