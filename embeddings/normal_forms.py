"""Other people's spellings as our keys."""

from sudachipy import Morpheme

from lexicon.sudachi import analyse, dictionary

MAX_WORD_LENGTH = 100
_ENDINGS = ("為る", "だ", "に", "と", "の", "たり")


def joined(words: list[Morpheme]) -> str:
    """The key of a set phrase is its words' keys run together, endings kept: しかたがない is 仕方が無い."""
    return "".join(map(_inflected_normal_form, words))


def _inflected_normal_form(word: Morpheme) -> str:
    key, written, stem = word.normalized_form(), word.surface(), word.dictionary_form()[:-1]
    if word.part_of_speech()[5] == "*" or written == word.dictionary_form():
        return key
    return key[:-1] + written[len(stem) :] if stem and written.startswith(stem) else written


def normal_form_of(text: str) -> str:
    """The key of a dictionary's headword, less the ending of 勉強する or 静かな."""
    words = analyse(text[:MAX_WORD_LENGTH])
    if is_normal_form(text) and (len(words) > 1 or words[0].surface() != words[0].dictionary_form()):
        return text
    if len(words) == 2 and words[1].normalized_form() in _ENDINGS and len(words[0].surface()) > 1:
        return words[0].normalized_form()
    return joined(words)


def is_normal_form(text: str) -> bool:
    """A key analysed by itself may give another (為る gives 成る), so ask the dictionary."""
    return any(word.normalized_form() == text for word in dictionary().lookup(text))
