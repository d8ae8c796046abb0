"""A text as words, each with the tokenizer's reading, and what the readers of words give back."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lexicon.furigana import listed
from lexicon.script import KANJI, has_kanji, hiragana
from lexicon.sudachi import analyse

# Sudachi joins the end of these to the next word, or takes that for a suffix: 一日中座る, 一日中雨.
# It also finds 走り出る in 走り出そうとした, and ten minutes in 十分間に合う.
_PHRASE_END = re.compile(
    "(?<=一[日年晩]中)|(?<=一言)(?![一半語])|(?<=[ぁ-ゖ])(?=出そうと[しす思試努])|(?<=十分)(?=間に合)"
)
_BRACKET = re.compile("(?<=.)(?=[（(])")

# Text and reading, and where that is a guess the other readings that it may have.
Piece = tuple[str, str] | tuple[str, str, tuple[str, ...]]
# How many words were read, and their pieces.
Step = tuple[int, list[Piece]]


class Word(NamedTuple):
    start: int
    text: str
    reading: str  # empty where the tokenizer has none
    lemma: str
    pos: tuple[str, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_affix(self) -> bool:
        return self.pos[0] in ("接頭辞", "接尾辞")

    @property
    def is_nominal(self) -> bool:
        return self.pos[0] in ("名詞", "代名詞", "接頭辞", "接尾辞", "形状詞")

    @property
    def is_grammar(self) -> bool:
        return self.pos[0] in ("助詞", "助動詞", "補助記号")

    @property
    def kind(self) -> str:
        """A `noun` often begins a compound, a `counter` or a verb's `stem` may, and an `other` does not."""
        if self.pos[0] == "動詞" and self.pos[5].startswith("連用形"):
            return "stem"
        is_grammar = self.pos[0] == "代名詞" or self.pos[1] == "助動詞語幹"
        if not self.is_nominal or is_grammar or self.pos[2] == "副詞可能":
            return "other"
        return "counter" if self.pos[2].startswith("助数詞") else "noun"


def split(text: str) -> Iterator[Word]:
    start = 0
    for part in _PHRASE_END.split(text):
        words = list(_words(part, start))
        if cuts := [word.start + 1 for before, word in pairwise(words) if _is_cut_early(before, word)]:
            edges = pairwise([start, *cuts, start + len(part)])
            words = [word for left, right in edges for word in _words(text[left:right], left)]
        yield from words
        start += len(part)


def _is_cut_early(before: Word, word: Word) -> bool:
    """Whether the word's first kanji ends the noun before it: 運転 手付き."""
    return (
        before.kind == word.kind == "noun"
        and len(before.text) > 1
        and re.fullmatch(f"[{KANJI}](付き|向[きけ]|入り|連れ|任せ|好み)", word.text) is not None
        and any(each.common for each in listed.readings(before.text + word.text[0]))
    )


@lru_cache(maxsize=2048)
def _in_hiragana(text: str) -> str:
    return "" if has_kanji(text) else hiragana(text)


def _words(text: str, offset: int) -> Iterator[Word]:
    for morpheme in analyse(text):
        start = offset + morpheme.begin()
        # Sudachi takes kana in brackets for a reading, and keeps it in the word: 用意（する）.
        word, *bracket = _BRACKET.split(morpheme.surface(), maxsplit=1)
        reading = _in_hiragana(morpheme.reading_form() if has_kanji(word) else word)
        yield Word(start, word, reading, morpheme.dictionary_form(), morpheme.part_of_speech())
        for rest in bracket:
            yield Word(start + len(word), rest, "", rest, ("補助記号", "*", "*"))
