"""Carries the wordbook's options over from its own sentence to one of a teacher's passage."""

import re
from dataclasses import replace

from sudachipy import Morpheme

from lexicon import ruby
from lexicon.dictionary.words import Entry
from lexicon.lookup import Written, look_up, word_of
from lexicon.sudachi import CONTENT_WORDS, analyse
from lexicon.wordbook import WordSense
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import content_words
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.sentences.slots import Slot, find_slot, inflect


def carried(sense: WordSense, sentence: Sentence, features: Features) -> tuple[WordSense, Sentence] | None:
    """The sense with the keys that hold anywhere and its other options, and the sentence that they fit."""
    if not (keys := [key for key in sense.anywhere if _is_usable(key, sentence, features)]):
        return None
    source, slot = _own_slot(sense, sentence.owner), sentence.slot
    # Few phrases can be made passive: なくされる, 気をつけられた.
    if source and source.pos == slot.pos and not (slot.form == "passive" != source.form):
        same, other = (
            [_moved(option, source, slot, features) for option in options] for options in (keys, sense.other)
        )
    elif slot.pos != "verb" and (widened := _widened(sense, sentence)):
        sentence, same, other = widened, list(keys), list(sense.other)
    else:
        return None
    # Only a な-adjective can stand in 面倒なので.
    if sentence.parts[1].endswith("な") and sentence.parts[2].startswith(("の", "ん")):
        return None
    new_same, new_other = (
        tuple(o for o in found if o and ruby.plain(o) not in sentence.text) for found in (same, other)
    )
    return (replace(sense, same=new_same, other=new_other), sentence) if new_same else None


def fit(option: str, sentence: Sentence, features: Features) -> float:
    """How like the words that real text puts in this slot the option's last word is."""
    head = "".join(content_words(analyse(ruby.plain(option)))[-1:])
    seen = [company for tie in sentence.companies(features.usage) for company in tie if company.total]
    return max((company.likeness(head) for company in seen), default=0.0)


def _is_usable(key: str, sentence: Sentence, features: Features) -> bool:
    """The labels do not deny it, and it repeats no word of the sentence: かかるお金がかかる."""
    word = word_of(ruby.plain(key), features.lexicon)
    around = {one.normalized_form() for one in sentence.other_words}
    is_denied = word and features.candidates.is_denied(sentence.owner, word)
    return not is_denied and around.isdisjoint(one.normalized_form() for one in _content(key))


def _widened(sense: WordSense, sentence: Sentence) -> Sentence | None:
    """Where the sentence has just what the entry underlines, particle and all (無料で), that is the slot."""
    word, slot = re.split("[【】]", ruby.plain(sense.sentence))[1], sentence.slot
    for end in range(slot.head + 1, min(slot.end + 3, len(sentence.words))):
        if "".join(one.surface() for one in sentence.words[slot.start : end]) == word:
            ends_phrase = sentence.words[end].part_of_speech()[0] not in ("助詞", "助動詞")
            return replace(sentence, slot=replace(slot, end=end)) if ends_phrase else None
    return None


def _content(option: str) -> list[Morpheme]:
    words = (word for word in analyse(ruby.plain(option)) if word.part_of_speech()[0] in CONTENT_WORDS)
    return [
        word
        for word in words
        if word.normalized_form() not in ("為る", "居る", "成る", "有る", "こと", "人", "物", "所")
    ]


def _own_slot(sense: WordSense, entry: Entry) -> Slot | None:
    """None where the entry underlines more than the word, since its options then replace that too."""
    before, word, after = re.split("[【】]", ruby.plain(sense.sentence))
    words = analyse(before + word + after)
    for head, one in enumerate(words):
        is_inside = len(before) <= one.begin() < len(before + word)
        if (
            is_inside
            and one.normalized_form() == entry.normal_form
            and (slot := find_slot(entry, words, head))
        ):
            return slot if "".join(part.surface() for part in words[slot.start : slot.end]) == word else None
    return None


def _moved(option: str, source: Slot, slot: Slot, features: Features) -> str | None:
    """A phrase inflects in its last word: よく考えます, よく考えて."""
    if slot.pos in ("noun", "adverb") or source.form == slot.form in ("attributive", "adverbial"):
        return option
    option = ruby.plain(option)
    for word in reversed(analyse(option)):
        if word.part_of_speech()[0] not in ("動詞", "形容詞", "形状詞", "名詞"):
            continue
        lemma, start = word.dictionary_form(), option[: word.begin()]
        for entry in look_up(Written(lemma), features.lexicon).possible:
            if inflect(entry, lemma, source, features.usage) == option[word.begin() :]:
                # 気持ちのいい can only stand before a noun, and 背が高い not before a verb.
                # い、 and 見、 are too short to be read as a verb.
                is_clipped = slot.form == "stem" and not slot.tail and len(lemma) < 3 and "v1" in entry.tags
                is_bound = is_clipped or start.endswith("の") or (start and slot.form == "adverbial")
                moved = None if is_bound else inflect(entry, lemma, slot, features.usage)
                return moved and start + moved
    return None
