"""A line that is no one word of the dictionary, as an entry that says only what is sure of it."""

from lexicon import furigana, ruby
from lexicon.dictionary import glosses
from lexicon.dictionary.words import Entry, Sense
from lexicon.lookup import Found, Written
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import analyse, dictionary

_CLASSES = {"名詞": "n", "接尾辞": "n", "形状詞": "adj-na"}


def entry(written: Written, found: Found) -> Entry | None:
    """A name, a phrase or a term; or a word that could be several, with the meanings of them all."""
    text = written.word
    if found.likely:
        said = (glosses.without_brackets(one.senses[0].glosses[0]).strip() for one in found.likely)
        senses = Sense(found.likely[0].tags, (" / ".join(dict.fromkeys(said)),))
        others = tuple(sense for one in found.likely for sense in one.senses)
        return Entry(
            0, text, written.reading or ("" if kanji_in(text) else text), (text,), (senses, *others), 0
        )
    reading = written.reading or _reading(text)
    if (found.possible and not found.guessed) or not (written.meaning or reading):
        return None
    tag = _CLASSES.get(analyse(text)[-1].part_of_speech()[0], "exp")
    return Entry(0, text, reading, (text,), (Sense((tag,), ("",)),), 0)


def _reading(text: str) -> str:
    """Empty unless the tokenizer knows all its words. Stray kanji are likelier a slip than a compound."""
    words = analyse(text)
    for word in words:
        pos, surface = word.part_of_speech(), word.surface()
        is_stray = len(surface) == 1 and pos[0] == "名詞" and pos[1] != "数詞" and len(text) < 5
        names = {
            one.reading_form() for one in dictionary().lookup(surface) if one.part_of_speech()[2] == pos[2]
        }
        has_kana = kanji_in(text) and len(kanji_in(text)) < len(text)
        if word.is_oov() or (is_stray and not has_kana) or (pos[2] == "人名" and len(names) > 2):
            return ""
    spoken = ruby.spoken(furigana.annotate(text))
    is_word = kanji_in(text) or (len(words) == 1 and text != hiragana(text))
    return spoken if is_word and not kanji_in(spoken) else ""
