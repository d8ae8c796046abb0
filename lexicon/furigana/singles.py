"""A word that is no number and no part of a compound."""

import unicodedata

from lexicon.furigana import homographs, listed
from lexicon.furigana.alignment import align
from lexicon.furigana.homographs import Chosen
from lexicon.furigana.words import Piece, Word
from lexicon.script import has_kanji, hiragana, script_of, unvoiced
from lexicon.sudachi import dictionary


def read(text: str, words: list[Word], index: int) -> list[Piece]:
    word = words[index]
    if not has_kanji(word.text):
        return [(word.text, "")]
    own = align(word.text, word.reading) if word.reading else [(word.text, "")]
    if word.pos[2] == "人名" and any(after.is_nominal for after in words[index + 1 : index + 2]):
        return [*own]
    follows = words[index - 1].kind if index else "other"
    bound = word.pos[0] == "接頭辞" or (word.is_affix and follows != "other")
    stem = homographs.stem(word.text)
    if choice := homographs.choose(text, word.start, word.end, follows, bound, suggested=own[0][1]):
        return [(stem, *choice), *(own[1:] if own[0][0] == stem else [(word.text[len(stem) :], "")])]
    if word.pos[0] == "形容詞":
        in_compound = follows == "noun" and words[index - 1].pos[1] == "普通名詞"
        return [*align(word.text, _adjective(word, in_compound))] if word.reading else [*own]
    if bound or homographs.has(word.text) or (follows == "noun" and len(word.text) == 1):
        return [*own]
    choice = _by_itself(word, follows)
    if script_of(word.text) == "kanji":
        return [(word.text, *choice)]
    return [*align(word.text, choice.reading)] if choice.reading else [*own]


def _by_itself(word: Word, follows: str) -> Chosen:
    """Sudachi may give a word that stands alone the reading that it has in compounds, or as a name."""
    known = listed.inflected(word.text, word.lemma)
    if not known or not word.reading:
        return Chosen(known[0].reading if known else word.reading)
    best, own = known[0], [each for each in known if each.reading == word.reading]
    is_usual = best.common and not best.usually_kana
    if not own:
        voiced = follows == "noun" and unvoiced(word.reading) == best.reading
        trusted = voiced or best.old or word.pos[0] == "動詞" or (word.pos[1] == "固有名詞" and not is_usual)
        return Chosen(word.reading if trusted else best.reading)
    if own[0].common and len(word.text) > 1:
        rivals = [each for each in known if each.common and not each.usually_kana]
        others = {each.reading: None for each in rivals if each.entry not in {mine.entry for mine in own}}
        return Chosen(word.reading, tuple(others))
    if is_usual and not own[0].common and word.pos[0] == "名詞":
        return Chosen(best.reading, (word.reading,))
    return Chosen(word.reading)


def _adjective(word: Word, in_compound: bool) -> str:
    """深い is ぶかい at the end of a compound and ふかい elsewhere. Sudachi knows both, and mixes them up."""
    # Another adjective may follow a noun whose particle was dropped: 品質高い.
    if in_compound and word.lemma != "深い":
        return word.reading
    first, rest = unvoiced(word.reading)[0], word.reading[1:]
    wanted = unicodedata.normalize("NFC", first + "\u3099" * in_compound) + rest
    known = (hiragana(other.reading_form()) for other in dictionary().lookup(word.text))
    return wanted if wanted != word.reading and wanted in known else word.reading
