"""A text as words, each with the tokenizer's reading, and what the readers of words give back."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from lexicon.furigana import listed
from lexicon.script import KANJI, has_kanji, hiragana
from lexicon.sudachi import analyse

# Sudachi joins the end of these to the next word, or takes that for a suffix: 一日中座る, 一日中雨.
# It also finds 走り出る in 走り出そうとした, and ten minutes in 十分間に合う.
_PHRASE_END = re.compile(
    "(?<=一[日年晩]中)|(?<=一言)(?![一半語])|(?<=[ぁ-ゖ])(?=出そうと[しす思試努])|(?<=十分)(?=間に合)"
)
_ATTACHED = re.compile(f"[{KANJI}](付き|向[きけ]|入り|連れ|任せ|好み)")
_BRACKET = re.compile("(?<=.)(?=[（(])")

# Text and reading, and where that is a guess the other readings that it may have.
Piece = tuple[str, str] | tuple[str, str, tuple[str, ...]]
# How many words were read, and their pieces.
Step = tuple[int, Sequence[Piece]]


class Word(NamedTuple):
    start: int
    end: int
    text: str
    reading: str  # empty where the tokenizer has none
    lemma: str
    has_kanji: bool
    pos: tuple[str, ...]
    # A `noun` often begins a compound, a `counter` or a verb's `stem` may, and an `other` does not.
    kind: str
    is_affix: bool
    is_nominal: bool
    is_grammar: bool


@cache
def _grammar(pos: tuple[str, ...]) -> tuple[tuple[str, ...], str, bool, bool, bool]:
    """The last fields of a `Word`."""
    is_nominal = pos[0] in ("名詞", "代名詞", "接頭辞", "接尾辞", "形状詞")
    if pos[0] == "動詞" and pos[5].startswith("連用形"):
        kind = "stem"
    elif not is_nominal or pos[0] == "代名詞" or pos[1] == "助動詞語幹" or pos[2] == "副詞可能":
        kind = "other"
    else:
        kind = "counter" if pos[2].startswith("助数詞") else "noun"
    return pos, kind, pos[0] in ("接頭辞", "接尾辞"), is_nominal, pos[0] in ("助詞", "助動詞", "補助記号")


def split(text: str) -> list[Word]:
    start, found = 0, []
    for part in _PHRASE_END.split(text):
        words = _words(part, start)
        if _ATTACHED.search(part) and (
            cuts := [word.start + 1 for before, word in pairwise(words) if _is_cut_early(before, word)]
        ):
            edges = pairwise([start, *cuts, start + len(part)])
            words = [word for left, right in edges for word in _words(text[left:right], left)]
        found += words
        start += len(part)
    return found


def _is_cut_early(before: Word, word: Word) -> bool:
    """Whether the word's first kanji ends the noun before it: 運転 手付き."""
    return (
        before.kind == word.kind == "noun"
        and len(before.text) > 1
        and _ATTACHED.fullmatch(word.text) is not None
        and any(each.common for each in listed.readings(before.text + word.text[0]))
    )


def _words(text: str, start: int) -> list[Word]:
    found = []
    for one in analyse(text):
        for fields in _fields(one.surface(), one.reading_form(), one.dictionary_form(), one.part_of_speech()):
            found.append(Word._make((start, start := start + len(fields[0]), *fields)))
    return found


@lru_cache(maxsize=4096)
def _fields(surface: str, reading: str, lemma: str, pos: tuple[str, ...]) -> list[tuple[Any, ...]]:
    """Those of a `Word`, but for its place."""
    # Sudachi takes kana in brackets for a reading, and keeps it in the word: 用意（する）.
    word, *bracket = _BRACKET.split(surface, maxsplit=1)
    spoken = reading if has_kanji(word) else word
    return [
        (word, "" if has_kanji(spoken) else hiragana(spoken), lemma, has_kanji(word), *_grammar(pos)),
        *((rest, "", rest, has_kanji(rest), *_grammar(("補助記号", "*", "*"))) for rest in bracket),
    ]
