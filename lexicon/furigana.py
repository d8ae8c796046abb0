"""Readings for the kanji in a text, with okurigana kept out of the ruby."""

import re
import unicodedata

from sudachipy import Morpheme

from lexicon import ruby
from lexicon.script import KANJI, hiragana, kanji_in
from lexicon.sudachi import MAX_CHARACTERS, analyse, dictionary

# Sudachi gives these their formal readings; a textbook gives the everyday ones.
_EVERYDAY = {("私", "わたくし"): "わたし", ("明日", "あす"): "あした", ("日本", "にっぽん"): "にほん"}


def align(spelling: str, reading: str) -> list[tuple[str, str]]:
    """`取り消す`, `とりけす` gives 取/と, り, 消/け, す."""
    runs = re.findall(f"[{KANJI}]+|[^{KANJI}]+", spelling)
    is_kanji = [bool(re.match(f"[{KANJI}]", run)) for run in runs]
    if not any(is_kanji):
        return [(spelling, "")]
    pattern = "".join(
        "(.+?)" if k else f"({re.escape(hiragana(run))})" for run, k in zip(runs, is_kanji, strict=True)
    )
    match = re.fullmatch(pattern, hiragana(reading))
    if not match:
        return [(spelling, hiragana(reading))]
    return [(run, found if k else "") for run, found, k in zip(runs, match.groups(), is_kanji, strict=True)]


def reading_of(words: list[Morpheme], index: int) -> str:
    """The reading of a word in its sentence, or nothing where Sudachi's cannot be trusted."""
    word = words[index]
    following = words[index + 1].surface() if index + 1 < len(words) else ""
    # Numbers and their counters change each other's sound (三本, 一匹), which Sudachi does not follow.
    counted = index > 0 and words[index - 1].part_of_speech()[1] == "数詞"
    if word.is_oov() or counted or word.part_of_speech()[1] == "数詞":
        return ""
    if word.surface() == "何":
        return "なん" if following.startswith(tuple("だでとのなて")) or kanji_in(following[:1]) else "なに"
    reading = hiragana(word.reading_form())
    if word.dictionary_form() == "言う":
        return "い" + word.surface()[1:]
    if word.surface() == "通り" and index and words[index - 1].part_of_speech()[0] == "名詞":
        return "どおり"
    if word.part_of_speech()[0] == "形容詞":
        kind = words[index - 1].part_of_speech()[2] if index else ""
        in_compound = kind in ("一般", "サ変可能") and words[index - 1].part_of_speech()[1] == "普通名詞"
        # Another adjective may follow a noun whose particle was dropped: 品質高い.
        if not in_compound or word.normalized_form() == "深い":
            return _voiced(word, reading, in_compound)
    return _EVERYDAY.get((word.surface(), reading), reading)


def _voiced(word: Morpheme, reading: str, in_compound: bool) -> str:
    """深い is ぶかい at the end of a compound and ふかい elsewhere. Sudachi knows both, and mixes them up."""
    first = unicodedata.normalize("NFD", reading[:1])[:1] + "\u3099" * in_compound
    wanted = unicodedata.normalize("NFC", first) + reading[1:]
    known = (hiragana(other.reading_form()) for other in dictionary().lookup(word.surface()))
    return wanted if wanted != reading and wanted in known else reading


def pieces(words: list[Morpheme], index: int) -> list[tuple[str, str]]:
    surface = words[index].surface()
    reading = reading_of(words, index) if kanji_in(surface) else ""
    # Sudachi takes kana in brackets for a reading, and keeps it in the word: 用意（する）.
    word, *bracket = re.split("(?<=.)(?=[（(])", surface, maxsplit=1)
    return align(word, reading) + [(text, "") for text in bracket] if reading else [(surface, "")]


def annotate(text: str) -> str:
    """Add furigana to plain text, in the notation of `lexicon.ruby`."""
    found = []
    for start in range(0, len(text), MAX_CHARACTERS):
        words = analyse(text[start : start + MAX_CHARACTERS])
        found += [piece for index in range(len(words)) for piece in pieces(words, index)]
    return ruby.mark(found)
