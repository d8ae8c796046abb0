"""Which of the wordbook's senses of a word is meant."""

import re
from collections.abc import Sequence

from lexicon import ruby
from lexicon.dictionary import glosses
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import kanji_in
from lexicon.sudachi import analyse
from lexicon.wordbook import WordSense
from quizgen.maker import thresholds
from quizgen.maker.evidence.similarity import Similarity, content_words
from quizgen.maker.order import Asked
from quizgen.maker.sentences.sentence import Sentence


def named(word: Asked, senses: Sequence[WordSense]) -> list[WordSense]:
    """Those that a teacher's context, spelling, meaning or な points to."""
    if word.written_sense:
        return [sense for sense in senses if sense.number == word.written_sense]
    if word.sense is not None:
        return [sense for sense in senses if place_in(word.entry, sense) == word.sense]
    # JMdict has 伸びる and 延びる as one entry.
    senses = [s for s in senses if set() < kanji_in(s.spelling) <= kanji_in(word.text)] or senses
    given = set(glosses.stems(word.meaning)) - glosses.FUNCTION_WORDS
    said = (
        (sense, " ".join((sense.meaning, *word.entry.senses[place_in(word.entry, sense)].glosses)))
        for sense in senses
    )
    shared = {sense: len(given.intersection(glosses.stems(meaning))) for sense, meaning in said}
    if any(shared.values()):
        return [sense for sense in senses if shared[sense] == max(shared.values())]
    if re.search("な[）)]?$", word.text):
        senses = [
            s for s in senses if re.search("[なだで](です|した|った|す)?】|】[なだで]", s.sentence)
        ] or senses
    # Whoever lists かける for beginners does not mean its rarer senses.
    grades = [LEVELS.index(sense.level) for sense in senses]
    return [sense for sense, grade in zip(senses, grades, strict=True) if grade <= grades[0]]


def place_in(entry: Entry, sense: WordSense) -> int:
    """Of the JMdict sense whose glosses have most of the meaning's words."""
    words = set(glosses.stems(sense.meaning)) - glosses.FUNCTION_WORDS
    shared = [len(words.intersection(glosses.stems(" ".join(other.glosses)))) for other in entry.senses]
    return shared.index(max(shared))


def in_sentence(senses: Sequence[WordSense], sentence: Sentence, model: Similarity) -> WordSense | None:
    """The sense whose own sentences keep the most similar company. None if two are as likely."""
    if len(senses) < 2:
        return next(iter(senses), None)
    slot = sentence.slot
    reach = thresholds.COMPANY_REACH
    near = (
        sentence.words[max(slot.start - reach, 0) : slot.start] + sentence.words[slot.end : slot.end + reach]
    )
    company = model.known(content_words(near))

    def likeness(sense: WordSense) -> float:
        around = " ".join(part for text in (sense.sentence, sense.cloze) for part in _outside(text))
        own = model.known(content_words(analyse(around)))
        return float((company @ own.T).max(axis=1).mean()) if len(company) and len(own) else 0.0

    scores = [likeness(sense) + thresholds.FIRST_SENSE_BONUS * (sense is senses[0]) for sense in senses]
    second, best = sorted(scores)[-2:]
    return senses[scores.index(best)] if best - second >= thresholds.SENSE_MARGIN else None


def _outside(sentence: str) -> tuple[str, str]:
    text = ruby.plain(sentence)
    return text.partition("【")[0], text.partition("】")[2]
