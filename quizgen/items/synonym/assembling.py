"""Turns the chosen words and sentence into an item."""

from statistics import fmean

from lexicon import spelling
from lexicon.dictionary.words import LEVELS, Entry
from quizgen.items.item import Form, Item, Option, Stem
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.keys.ranking import Key
from quizgen.maker.sentences import printing
from quizgen.maker.words.candidates import grade_of


def printed_grade(target: Entry, found: Key) -> int:
    """The grade that words are spelt for. Beside a teacher's sentence they are not put into kana.

    Nor are they with no sentence to say which word the kana are, except for beginners.
    """
    grade = grade_of(target)
    keeps_kanji = found.sentence.origin == "passage" if found.sentence else grade > spelling.N4
    return max(grade, spelling.N2) if keeps_kanji else grade


def stem_of(features: Features, target: Entry, found: Key) -> Stem:
    grade = printed_grade(target, found)
    return printing.stem(target, found.sentence, found.slot, grade, features.lexicon, features.usage)


def item_of(features: Features, target: Entry, found: Key, wrong: list[Entry], answer: int) -> Item:
    stem = stem_of(features, target, found)
    grade = max(grade_of(target), found.sentence.grade if found.sentence else 0)
    form: Form = "word" if not found.sentence else "paraphrase" if grade <= spelling.N4 else "sentence"
    entries = [*wrong[:answer], found.entry, *wrong[answer:]]
    place, _, _ = features.best_senses(target, found.entry)
    nearness = [features.chosen.between(target, entry) or 0 for entry in wrong]
    sense = features.candidates.meanings.of(target).senses[place].sense
    return Item(
        kind="synonym",
        origin="inferred",
        entry=target.id,
        sense=target.senses.index(sense) + 1,
        target=target.spelling,
        form=form,
        stem=stem,
        options=tuple(option_of(features, target, entry, found, stem, form) for entry in entries),
        answer=answer,
        reading=target.reading,
        meaning=printing.meaning(sense.glosses),
        pos=target.pos,
        level=LEVELS[min(grade, 4)],
        confidence=round(found.confidence, 3),
        difficulty=difficulty_of(grade, list(map(grade_of, entries)), nearness),
    )


def difficulty_of(grade: int, option_grades: list[int], nearness: list[float]) -> float:
    """From 0 to 1. The target's level counts as much as those of all four options."""
    levels = (2 * grade + sum(option_grades) / 2) / 20
    index = thresholds.LEVEL_DIFFICULTY * levels + thresholds.SIMILARITY_DIFFICULTY * fmean(nearness)
    return round(min(max(index, 0), 1), 2)


def option_of(features: Features, target: Entry, entry: Entry, found: Key, stem: Stem, form: Form) -> Option:
    marked = printing.marked_word(entry, found.slot, printed_grade(target, found), features.usage)
    _, place, _ = features.best_senses(target, entry)
    return Option(
        marked=stem.around(marked) if form == "paraphrase" else marked,
        lemma=entry.spelling,
        reading=entry.reading,
        meaning=printing.meaning(features.candidates.meanings.of(entry).senses[place].sense.glosses),
        level=entry.level,
        similarity=similarity_of(features, target, entry),
        evidence=features.shown(target, entry, found.sentence),
    )


def similarity_of(features: Features, target: Entry, entry: Entry) -> float | None:
    model = features.chosen
    return (
        cosine(model.vector(target), model.vector(entry))
        if model.knows(target) and model.knows(entry)
        else None
    )
