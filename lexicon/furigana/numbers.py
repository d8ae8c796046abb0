"""Finds the numbers in a text, with their counters."""

import re

from lexicon.furigana import compounds, counting, homographs, listed
from lexicon.furigana.alignment import align
from lexicon.furigana.words import Piece, Step, Word
from lexicon.script import KANJI

_NUMERAL = "[〇一二三四五六七八九十百千万億兆何数0-9０-９,，.．]+"
_TAILS = {
    "間": "かん",
    "半": "はん",
    "目": "め",
    "分": "ぶん",
    "後": "ご",
    "前": "まえ",
    "生": "せい",
    "語": "ご",
}
_NUMBER = re.compile(_NUMERAL)
_COUNTERS = "|".join(sorted(counting.COUNTERS, key=len, reverse=True))
_COUNTED = re.compile(f"({_NUMERAL})({_COUNTERS})([{''.join(_TAILS)}]*)")

# Two or three days are にさんにち, though three are みっか.
_ROUGHLY = re.compile("(?<![月十0-9０-９])(二、三|四、五|五、六|[2２][、，][3３]|[4４][、，][5５])$")


def read(text: str, words: list[Word], index: int) -> Step | None:
    """The number that begins at `index`."""
    if not _NUMBER.match(words[index].text):
        return None
    end = index
    while end < len(words) and _is_numeral(words, end):
        end += 1
    if end == index:
        return _in_one_word(words[index])
    start, numeral = words[index].start, "".join(word.text for word in words[index:end])
    alone = (end - index, _pieces(numeral, "", ""))
    if end == len(words):
        return alone
    word, count = words[end], end + 1 - index
    if homographs.has(numeral + word.text) and (choice := homographs.choose(text, start, word.end)):
        return count, [(numeral + word.text, *choice)]
    if word.text == "分" and text[:start].endswith("割"):
        return count, _pieces(numeral, "分", "ぶ")
    if word.text == "分" and re.match(f"の{_NUMERAL}(?![{KANJI}])", text[word.end :]):
        return count, _pieces(numeral, "分", "ぶん")
    if word.text == "組" and text[:start].endswith("年"):
        return count, [*_pieces(numeral, "", ""), ("組", "くみ")]  # a class's name, not a count
    if word.text == "日" and _ROUGHLY.search(text[max(0, start - 3) : word.start]):
        return count, [*_pieces(numeral, "", ""), ("日", "にち")]
    counted = _COUNTED.fullmatch(numeral + word.text)
    compound = compounds.read(text, words, index)
    if compound and (not counted or (compound[0] > count and not words[end + 1].is_affix)):
        return compound
    if counted:
        return count, _with_counter(counted)
    if word.reading and (_counts(word) or (word.is_nominal and re.fullmatch(f"[{KANJI}]{{2,}}", word.text))):
        return count, _pieces(numeral, word.text, word.reading)
    return alone


def _is_numeral(words: list[Word], index: int) -> bool:
    word = words[index]
    if not _NUMBER.fullmatch(word.text):
        return False
    if word.text in ("何", "数"):
        return any(map(_counts, words[index + 1 : index + 2]))
    # Sudachi may take 三百 for a name.
    return word.pos[1] == "数詞" or (word.pos[1] == "固有名詞" and len(word.text) > 1)


def _counts(word: Word) -> bool:
    is_counter = word.pos[2].startswith("助数詞") or word.text in counting.COUNTERS
    return word.is_nominal and (is_counter or word.pos[1] == "数詞")


def _in_one_word(word: Word) -> Step | None:
    """Sudachi has some as one word, and may read that by parts or as a name: 一回, 何階, 一列."""
    counted = _COUNTED.fullmatch(word.text)
    if not counted or homographs.has(word.text):
        return None
    if any(each.reading == word.reading and each.common for each in listed.readings(word.text)):
        return None
    return 1, _with_counter(counted)


def _with_counter(counted: re.Match[str]) -> list[Piece]:
    numeral, counter, tail = counted.groups()
    return [*_pieces(numeral, counter, counting.COUNTERS[counter]), *((k, _TAILS[k]) for k in tail)]


def _pieces(numeral: str, counter: str, sound: str) -> list[Piece]:
    """Figures get no reading, unless the counter's cannot stand without it: ｜3日《みっか》."""
    said, sound = counting.read(numeral, counter, sound)
    if not re.search(r"\d", numeral):
        return [(numeral, said), *align(counter, sound)]
    if (counter, sound) in (("人", "り"), ("日", "か")):
        return [(numeral + counter, said + sound)]
    return [*((figure, counting.UNITS.get(figure, "")) for figure in numeral), *align(counter, sound)]
