"""Which of a text's words are ordinary vocabulary, and which are names or grim."""

import re
from functools import cache

from sudachipy import Morpheme

from lexicon.dictionary import decency, glosses
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.script import hiragana, script_of
from lexicon.sudachi import CONTENT_WORDS, analyse

# An encyclopedia has far more of these subjects than the example sentences that `decency` was written for.
_GRIM = re.compile(
    r"\b(?:wars?|warfare|wartime|battle\w*|combat|troops|armed forces|army|military|soldiers?|weapons?"
    r"|missiles?|invasion|air.raid|(?<!heart )(?<!panic )(?<!asthma )attack"
    r"|assault|terror\w*|assassinat\w*|kill\w*|bomb\w*|guns?|coup|riot\w*"
    r"|colon(?:y|ial\w*)|conquest|dictator\w*|(?:white|black) (?:person|people)|outcast\w*|burakumin|genocide"
    r"|death\w*|dying|deceased|beheading|prison\w*|persecution|oppression|casualt\w+|victims?|violence|abuse"
    r"|warships?|rebel\w*|revolt|insurrection|uprising|subjugat\w+|punitive|conquer\w*|siege"
    r"|hell|curse|cremat\w+|red.light|courtesan|starv\w+|famine|crimes?|criminal)\b",
    re.IGNORECASE,
)
_GRIM_WORD = re.compile(
    "[殺死屍虐姦淫娼妾呪軍]|^(?:遺体|遺骨|処刑|差別|自害|切腹|性的|性交|性器|部落|奴隷|人種|戦争|爆撃|被爆|混血|インディアン|抑留"
    "|[反叛内戦]乱|征[討伐]|討伐|挙兵|謀反)"
)
_HARMLESS = re.compile(
    "殺[菌虫到]|殺風景|[相黙忙]殺|[必壊枯]死|死[角守語蔵腔]|起死回生|軍[手配]|冬将軍|差別化"
)
_NAMED = re.compile(
    r"(?:the )?[A-Z]\S*(?: (?:[A-Z]\S*|of|the|sect|school|period|era|dynasty|clan|[Ss]utra))*"
)


def is_content(word: Morpheme) -> bool:
    kind = word.part_of_speech()
    return kind[0] in CONTENT_WORDS and kind[1] not in ("数詞", "助動詞語幹")


def is_proper(word: Morpheme) -> bool:
    return word.part_of_speech()[1] == "固有名詞"


def is_noun_like(word: Morpheme) -> bool:
    """Beside another such word, it is part of a compound."""
    kind = word.part_of_speech()
    return kind[0] in ("名詞", "接頭辞", "接尾辞", "形状詞") and kind[5] == "*"


def is_name(entry: Entry) -> bool:
    """JMdict has some names, and glosses them in capitals. The listed and the commonest (仏教) are words."""
    first = glosses.without_brackets(entry.senses[0].glosses[0]).strip()
    return not entry.level and entry.commonness < 2 and bool(_NAMED.fullmatch(first))


def is_grim_text(text: str) -> bool:
    return _has_grim_word(analyse(text))


def _has_grim_word(words: list[Morpheme]) -> bool:
    """Word by word, so that 慢性的 does not hold 性的. Sudachi may cut a harmless word (差別化) in two."""
    harmless = _harmless_places(words)
    return any(
        (found := _GRIM_WORD.search(word.surface())) and word.begin() + found.start() not in harmless
        for word in words
    )


def _harmless_places(words: list[Morpheme]) -> set[int]:
    text = "".join(word.surface() for word in words)
    return {place for found in _HARMLESS.finditer(text) for place in range(*found.span())}


class Vocabulary:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._entry = cache(self._look_up)
        self.is_grim = cache(self._is_grim)

    def entry(self, word: Morpheme) -> Entry | None:
        """The likeliest that is written and read as the word is here."""
        inflects = word.part_of_speech()[0] in ("動詞", "形容詞")
        reading = "" if inflects else hiragana(word.reading_form())
        return self._entry(word.normalized_form(), word.dictionary_form(), reading)

    def ordinary(self, normal_form: str) -> Entry | None:
        """Its entry, if it is a content word that a class could be asked about."""
        words = analyse(normal_form)
        if len(words) != 1 or not is_content(words[0]) or is_proper(words[0]):
            return None
        if words[0].part_of_speech()[1] == "非自立可能":
            return None
        entry = self.entry(words[0])
        if not entry or not entry.word_class or is_name(entry) or self.is_grim(entry):
            return None
        # A reading in brackets (えき) passes for some word that is not written so.
        if script_of(normal_form) == "hiragana" and entry.normal_form != normal_form:
            return None
        # An unlisted word of one character is mostly counted as a part of longer ones.
        return entry if entry.level or len(normal_form) > 1 else None

    def has_grim(self, words: list[Morpheme]) -> bool:
        harmless = _harmless_places(words)
        entries = (self.entry(word) for word in words if is_content(word) and word.begin() not in harmless)
        return _has_grim_word(words) or any(entry and self.is_grim(entry) for entry in entries)

    def _look_up(self, normal_form: str, written: str, reading: str) -> Entry | None:
        lexicon = self.lexicon
        found = lexicon.with_normal_form(normal_form) or lexicon.anywhere(written)
        read_so = [entry for entry in found if reading in map(hiragana, entry.forms)]
        return next(iter(read_so or found), None)

    def _is_grim(self, entry: Entry) -> bool:
        return not _HARMLESS.fullmatch(entry.spelling) and (
            decency.is_delicate(entry)
            or is_grim_text(entry.spelling)
            or bool(_GRIM.search(entry.senses[0].glosses[0]))
        )
