"""Furigana for a text full of terms, whose readings are too often guessed wrong to print them all."""

from collections.abc import Sequence

from lexicon import ruby
from lexicon.furigana import listed
from lexicon.script import hiragana
from lexicon.sudachi import analyse


def only_sure(parts: Sequence[str]) -> list[str]:
    """Of a text in parts. A word keeps its furigana if JMdict reads it in that way alone."""
    words = analyse("".join(map(ruby.plain, parts)))
    sure: set[int] = set()
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        readings = {one.reading for one in listed.inflected(word.surface(), word.dictionary_form())}
        is_joined = any(
            one and one.part_of_speech()[0] in ("名詞", "接頭辞", "接尾辞") for one in (before, after)
        )
        is_stray = len(word.surface()) == 1 and is_joined
        if readings == {hiragana(word.reading_form())} and not is_stray:
            sure.update(range(word.begin(), word.end()))
    found, offset = [], 0
    for part in parts:
        pieces = ruby.by_start(part).items()
        found.append(
            ruby.mark([(text, reading * (offset + start in sure)) for start, (text, reading) in pieces])
        )
        offset += len(ruby.plain(part))
    return found
