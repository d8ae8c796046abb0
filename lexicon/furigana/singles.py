"""A word that is no number and no part of a compound."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from lexicon.furigana import homographs, listed
from lexicon.furigana.alignment import align
from lexicon.furigana.homographs import Chosen
from lexicon.furigana.words import Piece, Word
from lexicon.script import hiragana, script_of, unvoiced
from lexicon.sudachi import dictionary


def read(text: str, words: list[Word], index: int) -> Sequence[Piece]:
    """The word has kanji."""
    word = words[index]
    if word.pos[2] == "人名" and any(after.is_nominal for after in words[index + 1 : index + 2]):
        return align(word.text, word.reading)
    follows = words[index - 1].kind if index else "other"
    bound = word.pos[0] == "接頭辞" or (word.is_affix and follows != "other")
    if is_homograph := homographs.has(word.text):
        own = align(word.text, word.reading)
        if choice := homographs.choose(text, word.start, word.end, follows, bound, suggested=own[0][1]):
            stem = homographs.stem(word.text)
            return [(stem, *choice), *(own[1:] if own[0][0] == stem else [(word.text[len(stem) :], "")])]
    if word.pos[0] == "形容詞" and word.reading:
        in_compound = follows == "noun" and words[index - 1].pos[1] == "普通名詞"
        return align(word.text, _adjective(word, in_compound))
    if bound or is_homograph or word.pos[0] == "形容詞" or (follows == "noun" and len(word.text) == 1):
        return align(word.text, word.reading)
    return _alone(word.text, word.reading, word.lemma, word.pos, follows)


@lru_cache(maxsize=4096)
def _alone(text: str, reading: str, lemma: str, pos: tuple[str, ...], follows: str) -> Sequence[Piece]:
    choice = _by_itself(text, reading, lemma, pos, follows)
    return [(text, *choice)] if script_of(text) == "kanji" else align(text, choice.reading or reading)


def _by_itself(text: str, reading: str, lemma: str, pos: tuple[str, ...], follows: str) -> Chosen:
    """Sudachi may give a word that stands alone the reading that it has in compounds, or as a name."""
    known = listed.inflected(text, lemma)
    if not known or not reading:
        return Chosen(known[0].reading if known else reading)
    best, own = known[0], [each for each in known if each.reading == reading]
    is_usual = best.common and not best.usually_kana
    if not own:
        voiced = follows == "noun" and unvoiced(reading) == best.reading
        trusted = voiced or best.old or pos[0] == "動詞" or (pos[1] == "固有名詞" and not is_usual)
        return Chosen(reading if trusted else best.reading)
    if own[0].common and len(text) > 1:
        rivals = [each for each in known if each.common and not each.usually_kana]
        others = {each.reading: None for each in rivals if each.entry not in {mine.entry for mine in own}}
        return Chosen(reading, tuple(others))
    if is_usual and not own[0].common and pos[0] == "名詞":
        return Chosen(best.reading, (reading,))
    return Chosen(reading)


def _adjective(word: Word, in_compound: bool) -> str:
    """深い is ぶかい at the end of a compound and ふかい elsewhere. Sudachi knows both, and mixes them up."""
    # Another adjective may follow a noun whose particle was dropped: 品質高い.
    if in_compound and word.lemma != "深い":
        return word.reading
    first, rest = unvoiced(word.reading)[0], word.reading[1:]
    wanted = unicodedata.normalize("NFC", first + "\u3099" * in_compound) + rest
    known = (hiragana(other.reading_form()) for other in dictionary().lookup(word.text))
    return wanted if wanted != word.reading and wanted in known else word.reading
