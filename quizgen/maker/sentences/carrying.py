"""Carries the wordbook's options over from its own sentence to one of a teacher's passage."""

import re
from dataclasses import replace

from lexicon import ruby
from lexicon.dictionary.words import Entry
from lexicon.lookup import Written, look_up, word_of
from lexicon.sudachi import analyse
from lexicon.wordbook import WordSense
from quizgen.maker.evidence.features import Features
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.sentences.slots import Slot, find_slot, inflect


def carried(sense: WordSense, sentence: Sentence, features: Features) -> WordSense | None:
    """The sense with the keys that hold anywhere, and its other options, all inflected for the sentence."""
    source, slot = _own_slot(sense, sentence.owner), sentence.slot
    if not source or source.pos != slot.pos:
        return None
    words = ((key, word_of(ruby.plain(key), features.lexicon)) for key in sense.anywhere)
    keys = [key for key, word in words if not (word and features.candidates.is_denied(sentence.owner, word))]
    same, other = (
        tuple(
            moved
            for option in options
            if (moved := _moved(ruby.plain(option), source, slot, features)) and moved not in sentence.text
        )
        for options in (keys, sense.other)
    )
    return replace(sense, same=same, other=other) if same else None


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
    for word in reversed(analyse(option)):
        if word.part_of_speech()[0] not in ("動詞", "形容詞", "形状詞", "名詞"):
            continue
        lemma, start = word.dictionary_form(), option[: word.begin()]
        for entry in look_up(Written(lemma), features.lexicon).possible:
            if inflect(entry, lemma, source, features.usage) == option[word.begin() :]:
                # 気持ちのいい can only stand before a noun, and 背が高い not before a verb.
                is_bound = start.endswith("の") or (start and slot.form == "adverbial")
                moved = None if is_bound else inflect(entry, lemma, slot, features.usage)
                return moved and start + moved
    return None
