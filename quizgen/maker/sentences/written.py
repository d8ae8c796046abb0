"""The wordbook's text as its level reads it: with furigana, and in kana where kanji are too hard."""

import re
from itertools import accumulate, pairwise

from lexicon import furigana, ruby, spelling
from lexicon.script import JAPANESE, KANJI, has_kanji
from lexicon.sudachi import analyse
from lexicon.wordbook import WordSense
from quizgen.maker.sentences.printing import SPACE, begins_phrase, is_compound

Parts = tuple[str, str, str]  # marked text before, in and after the slot


def parts_of(sentence: str, sense: WordSense) -> Parts:
    """The word has the entry's reading, whatever the tokenizer would make of it."""
    before, word, after = re.split("[【】]", sentence)
    pieces = furigana.align(sense.spelling, sense.reading)
    if pieces and not pieces[-1][1] and sense.spelling not in word:
        pieces.pop()  # its inflected ending
    stem = "".join(text for text, _ in pieces)
    # 来る is the one verb whose kanji changes its sound.
    if stem and "《" not in word and not sense.spelling.endswith("来る") and word.count(stem) == 1:
        start, end = word.split(stem)
        word = ruby.join(start, ruby.mark(pieces), end)
    return before, word, after


def printed(parts: Parts, grade: int, spelt: str = "") -> Parts:
    """No space goes inside `spelt`, the word that the entry is about."""
    marked = furigana.completed(parts)
    if grade > spelling.N3:
        return marked[0], marked[1], marked[2]
    spaced = _spaces([ruby.plain(part) for part in marked], grade, spelt)
    before, word, after = (_respelt(part, grade, own) for part, own in zip(marked, spaced, strict=True))
    return before, word, after


def printed_inside(parts: Parts, grade: int) -> str:
    """The middle one of `printed`, which is far quicker."""
    marked = furigana.completed_inside(*parts)
    # Its first or last kanji was taken for part of a word beside it, so it is read alone.
    if any(has_kanji(text) for text, reading in ruby.segments(marked) if not reading):
        [marked] = furigana.completed(parts[1:2])
    if grade > spelling.N3:
        return marked
    return _respelt(marked, grade, _spaces([ruby.plain(part) for part in parts], grade, "")[1])


def shown_inside(marked: str, grade: int) -> str | None:
    """`printed_inside` without its furigana, where that can be told without reading the sentence."""
    word = ruby.plain(marked)
    return word if grade > spelling.N3 or (grade > spelling.N4 and not _hard(word, grade)) else None


def _hard(text: str, grade: int) -> set[int]:
    """The places of the words that are printed in kana."""
    words = analyse(text) if has_kanji(text) else ()
    hard = (word for word in words if not spelling.is_readable(word.surface(), grade))
    return {place for word in hard for place in range(word.begin(), word.end())}


def _respelt(marked: str, grade: int, spaced: set[int]) -> str:
    plain = ruby.plain(marked)
    hard, found = _hard(plain, grade), []
    for start, (text, reading) in ruby.by_start(marked).items():
        if start in spaced:
            found.append((SPACE, ""))
        in_kana = reading and not hard.isdisjoint(range(start, start + len(text)))
        found.append((reading, "") if in_kana else (text, reading))
    return ruby.mark(found) + SPACE * (len(plain) in spaced)


def _spaces(plain: list[str], grade: int, spelt: str) -> list[set[int]]:
    """Their places in each part. One at an edge of the slot stays outside it."""
    starts = _phrase_starts(plain, spelt) if grade <= spelling.N4 else set()
    opens, closes, end = accumulate(map(len, plain))
    return [
        {start for start in starts if start <= opens},
        {start - opens for start in starts if opens < start < closes},
        {start - closes for start in starts if closes <= start < end},
    ]


def _phrase_starts(plain: list[str], spelt: str) -> set[int]:
    before, word, after = plain
    words = analyse(before + word + after)
    starts = {one.begin() for index, one in enumerate(words) if begins_phrase(words, index)}
    # The slot holds whole words, though Sudachi may join them to their neighbours: 一日中家に.
    joined = {second.begin() for first, second in pairwise(words) if is_compound(first, second)}
    for left, right in ((before, word), (before + word, after)):
        if JAPANESE.match(left[-1:]) and re.match(f"[{KANJI}ァ-ヴ]", right) and len(left) not in joined:
            starts.add(len(left))
    # Sudachi reads 好きでしている with です, and どうして as two words.
    starts |= {found.end() for found in re.finditer("で(?=して[いくみ])", before + word + after)}
    starts -= {found.end() for found in re.finditer("どう(?=して)", before + word + after)}
    own = len(before) + word.find(spelt)
    return starts - set(range(own + 1, own + len(spelt)) if spelt in word else ())
