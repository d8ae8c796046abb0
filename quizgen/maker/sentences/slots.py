"""The place that a word fills in a sentence, and other words put in the form that it asks for."""

import re
from dataclasses import dataclass

from sudachipy import Morpheme

from lexicon import inflection
from lexicon.counts.usage import Usage
from lexicon.dictionary.words import Entry
from lexicon.script import hiragana, kanji_in
from quizgen.maker import thresholds

# What may follow each form of a verb. It is underlined with the verb, as in the exam.
_VERB_TAILS = {
    "passive": "ませんでした|ました|ません|ます|なかった|ない|る|た|て",
    "past": "ら|り|",
    "te": "",
    "conditional": "",
    "volitional": "",
    "negative": "なかった|なければ|なくて|ない|なく",
    "stem": "ませんでした|ましょう|ました|ません|ます|たかった|たくない|たい|なさい|ながら|(?=、)",
    "plain": "",
    "imperative": "",
}
_SUDACHI_FORMS = {"plain": ("終止形", "連体形"), "imperative": ("命令形",), "volitional": ("意志推量形",)}
# What must come next for each form of an adjective; the group is underlined with it.
_ADJECTIVE_TAILS = {
    "polite-past": "()",
    "past": "()(?!です|[らり])",
    "negative": "(ありませんでした|ありません|なかった|ない)",
    "te": "()、",
    "bare": "(です|でしょう|だろう)|(?=かも|らしい)",
    "plain": "()(?:[。！？]|と[思言考]|[よねなわ]+[。！]|が、|けど|けれど|から|し、)",
    "attributive": "()",
    "adverbial": "()",
}
_NOUN_ENDS = {
    "を",
    "が",
    "は",
    "に",
    "で",
    "と",
    "も",
    "の",
    "から",
    "へ",
    "まで",
    "より",
    "や",
    "だ",
    "です",
}


@dataclass(frozen=True)
class Slot:
    pos: str
    form: str
    tail: str = ""
    # The underline, in words of the sentence; `head` is the target's own word.
    start: int = 0
    head: int = 0
    end: int = 0


def citation_slot(target: Entry, key: Entry) -> Slot:
    """How the words stand with no sentence around them."""
    if "adjective" in (target.pos, key.pos):
        return Slot("adjective", "attributive")
    return Slot("verb", "plain") if target.pos == "verb" or target.pos != key.pos else Slot(target.pos, "")


def inflect(entry: Entry, spelling: str, slot: Slot, usage: Usage) -> str | None:
    """The word as the slot needs it, or None if it has no such form."""
    if slot.pos == "verb":
        inflected = inflection.verb(entry, spelling, slot.form)
    elif slot.pos == "adjective":
        inflected = inflection.adjective(entry, spelling, slot.form)
    elif entry.pos != slot.pos:
        return None
    else:
        inflected = spelling + adverb_particle(entry, usage) if slot.pos == "adverb" else spelling
    return inflected and inflected + slot.tail


def adverb_particle(entry: Entry, usage: Usage) -> str:
    if entry.reading.endswith(("に", "と", "も", "て")):
        return ""
    if (
        "adv" not in entry.tags
        or usage.share_after(entry.normal_form, "と") > thresholds.ADVERB_PARTICLE_SHARE
    ):
        return "と"
    return (
        "に"
        if usage.share_after(entry.normal_form, "に") + usage.share_after(entry.normal_form, "だ")
        > thresholds.ADVERB_PARTICLE_SHARE
        else ""
    )


def find_slot(entry: Entry, words: list[Morpheme], head: int) -> Slot | None:
    """The slot of the entry at `words[head]`, if it is a whole word there, in a form that we can copy."""
    word = words[head]
    if word.part_of_speech()[1] == "固有名詞" or head + 1 == len(words):
        return None
    if entry.pos == "verb" or ("vs" in entry.tags and words[head + 1].normalized_form() == "為る"):
        return _verb_slot(entry, words, head)
    if entry.pos == "adjective" or ("adj-na" in entry.tags and words[head + 1].surface() == "な"):
        return _adjective_slot(entry, words, head)
    for start, end in ((head, head + 2), (head - 1, head + 1), (head, head + 1)):
        span = words[max(start, 0) : end]
        if (
            start >= 0
            and end < len(words)
            and _surface(span) in entry.forms
            and _is_read_as(entry.reading, span)
        ):
            return (
                _noun_slot(words, start, head, end)
                if entry.pos == "noun"
                else _adverb_slot(words, start, head, end)
            )
    return None


def _surface(words: list[Morpheme]) -> str:
    return "".join(word.surface() for word in words)


def _is_read_as(reading: str, words: list[Morpheme]) -> bool:
    """Tells 辛い (からい) from 辛い (つらい). An inflected word is compared as far as its stem."""
    spoken = "".join(hiragana(w.reading_form() if kanji_in(w.surface()) else w.surface()) for w in words)
    return spoken.startswith(hiragana(reading))


def _end_of(words: list[Morpheme], start: int, length: int) -> int | None:
    """The index after the words that make exactly `length` characters."""
    for index in range(start, len(words)):
        length -= len(words[index].surface())
        if length <= 0:
            return None if length else index + 1
    return None


def _joins_previous(words: list[Morpheme], start: int) -> bool:
    if not start:
        return False
    pos = words[start - 1].part_of_speech()
    return (
        pos[0] in ("接頭辞", "接尾辞", "形状詞")
        or (pos[0] == "名詞" and pos[2] != "副詞可能")
        or (pos[0] == "動詞" and pos[5].startswith("連用形"))
    )


def _tail(text: str, word: str | None, tails: str) -> re.Match[str] | None:
    """What follows the word, if the text begins with it."""
    return re.compile(tails).match(text, len(word)) if word and text.startswith(word) else None


def _verb_slot(entry: Entry, words: list[Morpheme], head: int) -> Slot | None:
    word = words[head]
    native = entry.pos == "verb"
    # After て a verb such as みる or しまう is an auxiliary.
    auxiliary = (
        head and word.part_of_speech()[1] == "非自立可能" and words[head - 1].surface() in ("て", "で")
    )
    if auxiliary or _joins_previous(words, head) or word.dictionary_form() not in entry.forms:
        return None
    if not _is_read_as(entry.reading[:-1] if native else entry.reading, [word]):
        return None
    rest = _surface(words[head:])
    conjugation = words[head if native else head + 1].part_of_speech()[5]
    for form, tails in _VERB_TAILS.items():
        inflected = inflection.verb(entry, word.dictionary_form(), form)
        match = _tail(rest, inflected, f"({tails})")
        if not match or not conjugation.startswith(_SUDACHI_FORMS.get(form, "")):
            continue
        if form == "passive" and "v1" in entry.tags and match[1] not in ("た", "て", "ました"):
            return None  # 食べられない is more likely a potential, which other verbs form differently
        end = _end_of(words, head, match.end())
        return Slot("verb", form, match[1], head, head, end) if end else None
    return None


def _adjective_slot(entry: Entry, words: list[Morpheme], head: int) -> Slot | None:
    word = words[head]
    if _joins_previous(words, head) or word.dictionary_form() not in entry.forms:
        return None
    if not _is_read_as(entry.reading if "adj-na" in entry.tags else entry.reading[:-1], [word]):
        return None
    rest = _surface(words[head:])
    for form, tails in _ADJECTIVE_TAILS.items():
        inflected = inflection.adjective(entry, word.dictionary_form(), form)
        match = _tail(rest, inflected, tails)
        if not inflected or not match:
            continue
        tail = match[1] or ""
        end = _end_of(words, head, len(inflected + tail))
        if not end or end == len(words):
            return None
        following = words[end].part_of_speech()
        if form == "attributive" and following[0] not in ("名詞", "接頭辞") and following[1] != "準体助詞":
            continue
        if form == "adverbial" and (
            following[0] not in ("動詞", "名詞") or words[end].normalized_form() == "有る"
        ):
            continue
        return Slot("adjective", form, tail, head, head, end)
    return None


def _noun_slot(words: list[Morpheme], start: int, head: int, end: int) -> Slot | None:
    after_noun = start and words[start - 1].part_of_speech()[0] == "名詞"
    if after_noun or _joins_previous(words, start) or words[head].part_of_speech()[0] != "名詞":
        return None
    following = words[end]
    if following.part_of_speech()[0] not in ("助詞", "助動詞") or following.surface() == "な":
        return None
    return Slot("noun", "", "", start, head, end) if following.normalized_form() in _NOUN_ENDS else None


def _adverb_slot(words: list[Morpheme], start: int, head: int, end: int) -> Slot | None:
    if words[end].surface() in ("と", "に") and end + 1 < len(words):
        end += 1
    following = words[end]
    if (
        following.part_of_speech()[0] in ("助詞", "助動詞", "接尾辞")
        or following.part_of_speech()[1] == "句点"
    ):
        return None
    if following.normalized_form() == "為る" or (start and words[start - 1].part_of_speech()[0] == "接頭辞"):
        return None
    return Slot("adverb", "", "", start, head, end)
