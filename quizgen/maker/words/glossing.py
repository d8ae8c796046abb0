"""An option of the wordbook, with what the dictionaries say of its word."""

from dataclasses import replace

from lexicon import ruby, wordbook
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.lookup import word_of
from quizgen.items.item import Option
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.sentences import printing


def explained(text: str, marked: str, features: Features, target: Entry | None = None) -> Option:
    """`text` is as the wordbook has it, and `marked` as it is printed. A target gives it a similarity."""
    plain, reading = ruby.plain(text), ruby.spoken(marked).replace(printing.SPACE, "")
    similarity = cosine(features.chosen.of_entry(target), features.chosen.of_text(plain)) if target else None
    option = Option(marked, plain, reading, similarity=similarity)
    entry = word_of(plain, features.lexicon, reading)
    if entry and (known := features.wordbook.senses(entry.id)):
        first, meaning = known[0], " / ".join(sense.meaning for sense in known)
        return replace(
            option, lemma=first.spelling, reading=first.reading, meaning=meaning, level=first.level
        )
    # JMdict's rare expressions have special senses: 見てもらう is "to see a doctor".
    if entry and entry.commonness:
        meaning = printing.meaning(entry.senses[0].glosses)
        return replace(
            option, lemma=entry.spelling, reading=entry.reading, meaning=meaning, level=entry.level
        )
    return replace(option, meaning=wordbook.phrases().get(plain, ""))


def merit(option: Option, grade: int, features: Features) -> float:
    """As a wrong option: near the target, and a word that the class knows."""
    own = LEVELS.index(option.level) if option.level else grade
    return features.chosen.scaled(option.similarity) - level_penalty(own, grade)


def level_penalty(own: int, grade: int) -> float:
    above, below = max(own - grade, 0), max(grade - own - 1, 0)
    return thresholds.ABOVE_LEVEL_PENALTY * above + thresholds.BELOW_LEVEL_PENALTY * below
