"""Finds the word in a sentence that a teacher typed, and gives the parts their furigana."""

import re
from bisect import bisect

from common.errors import UserError
from lexicon import furigana, ruby
from lexicon.sudachi import analyse
from quizgen.items.item import Form, Item, Stem, Typing

ENDINGS = "する|します|な|に|の|と|を"
_BRACKETED_ENDING = re.compile(f"[（(](?:{ENDINGS})[）)]$")
_UNDERLINES = [re.compile(pattern) for pattern in ("【(.+?)】", "<u>(.+?)</u>", r"[\[［](.+?)[\]］]")]


def without_ending(text: str) -> str:
    return _BRACKETED_ENDING.sub("", text)


def split(word: str, sentence: str) -> list[str]:
    word = without_ending(ruby.plain(word))
    for pattern in _UNDERLINES:
        marks = list(pattern.finditer(sentence))
        if len(marks) > 1:
            marks = [mark for mark in marks if word and ruby.plain(mark[1]).startswith(word[:1])]
            if len(marks) != 1:
                raise UserError("Mark only one word of the sentence with 【 and 】.")
        for mark in marks:
            return [sentence[: mark.start()], mark[1], sentence[mark.end() :]]
    span = _locate(word, ruby.plain(sentence)) if word else None
    if not span:
        raise UserError("Put the word to underline between 【 and 】 in the sentence.")
    return cut(sentence, list(span))


def parts_of(word: str, sentence: str) -> list[str]:
    return split(word, sentence) if sentence else ["", word, ""]


def stem_of(parts: list[str], old: Item | None) -> Stem:
    """A sentence that was only edited keeps the furigana as the teacher left it."""
    is_new = not old or old.stem.text != "".join(map(ruby.plain, parts))
    return Stem(*(furigana.completed(parts) if is_new else parts))


def underlined(typing: Typing) -> str:
    """Empty if there is no telling which word is."""
    try:
        return ruby.plain(parts_of(typing.word, typing.sentence)[1])
    except UserError:
        return ""


def parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    stem = stem_of(parts_of(typing.word, typing.sentence), old)
    return "sentence" if stem.marked_before or stem.marked_after else "word", stem


def _locate(word: str, text: str) -> tuple[int, int] | None:
    """Where the word is, with its inflection. It must be there once, and not as a part of another word."""
    morphemes = analyse(text)
    starts, ends = ({getattr(morpheme, edge)() for morpheme in morphemes} for edge in ("begin", "end"))
    spans = [
        found.span()
        for found in re.finditer(re.escape(word), text)
        if found.start() in starts and found.end() in ends
    ]
    for index, morpheme in enumerate(morphemes):
        if morpheme.dictionary_form() == word != morpheme.surface():
            while index + 1 < len(morphemes) and (
                morphemes[index + 1].part_of_speech()[0] == "助動詞"
                or morphemes[index + 1].surface() in "てで"
            ):
                index += 1
            spans.append((morpheme.begin(), morphemes[index].end()))
    return spans[0] if len(spans) == 1 else None


def cut(marked: str, edges: list[int]) -> list[str]:
    parts: list[list[tuple[str, str]]] = [[] for _ in range(len(edges) + 1)]
    for start, piece in ruby.by_start(marked).items():
        parts[bisect(edges, start)].append(piece)
    return [ruby.mark(part) for part in parts]
