"""What makes a wrong option tempting, and what makes it defensible."""

import math
from difflib import SequenceMatcher

import numpy as np

from lexicon import spelling
from lexicon.dictionary.words import Entry
from lexicon.script import hiragana, kanji_in, script_of
from quizgen.maker.evidence.features import FeatureRow, Features, particle_share
from quizgen.maker.evidence.scorers import scorer, with_verdicts
from quizgen.maker.keys.ranking import Key
from quizgen.maker.words.candidates import are_antonyms, grade_of

# How many of the strongest directions of the target's glosses say what kind of thing it is.
TOPIC_AXES = 12
_KIND_NAMES = [f"kind {number}" for number in range(TOPIC_AXES)]
# What is kept of the evidence between an option and the key.
_OF_THE_KEY = (
    "defensible",
    "near",
    "gloss words agree",
    "translations agree",
    "common synonyms",
    "contrasted",
    "particles after differ",
)


def at_a_glance(target: Entry, key: Key, entries: list[Entry], features: Features) -> list[FeatureRow]:
    """Evidence that is cheap enough to gather for a whole band."""
    usage, grade = features.usage, grade_of(target)
    ties = [c for tie in key.sentence.companies(usage) for c in tie if c.total] if key.sentence else []
    largest = max(ties, key=lambda company: company.total, default=None)
    habits = np.array([usage.habits(entry.normal_form) for entry in entries])
    columns = {}
    for name, word in (("target", target), ("key", key.entry)):
        columns[f"near the {name}"] = features.refined.to_each(word, entries)
        columns[f"near the {name} in text"] = features.raw.to_each(word, entries)
        columns[f"habits of the {name}"] = (habits @ usage.habits(word.normal_form)).tolist()
        spelt, main, nearest = features.topics.compare(word, entries)
        columns |= {
            f"{name}'s topic": spelt,
            f"{name}'s main sense": main,
            f"{name}'s nearest sense": nearest,
        }
    shown_target, shown_key = (spelling.for_grade(word, grade) for word in (target, key.entry))
    question = {
        "in a sentence": bool(key.sentence),
        "no company": not largest,
        "negated adverb": bool(key.sentence and key.slot.pos == "adverb" and key.sentence.is_negative),
        "grade": grade,
        "key near the target": features.refined.between(target, key.entry) or 0,
        "target in kanji": script_of(shown_target) == "kanji",
        "target in katakana": script_of(shown_target) == "katakana",
        **dict(zip(_KIND_NAMES, features.topics.senses([target])[0, 0, -TOPIC_AXES:].tolist(), strict=True)),
        **{f"{pos} slot": key.slot.pos == pos for pos in ("verb", "adjective", "adverb")},
    }
    rows = []
    for place, entry in enumerate(entries):
        shown = spelling.for_grade(entry, grade)
        rows.append(
            {
                **question,
                **{name: values[place] for name, values in columns.items()},
                "seen here": math.log1p(sum(company.count(entry.normal_form) for company in ties)),
                "suits the company": largest.likeness(entry.normal_form) if largest else 0.3,
                "kanji of the target": bool(kanji_in(shown_target) & kanji_in(shown)),
                "kanji of the key": bool(kanji_in(shown_key) & kanji_in(shown)),
                "starts like the target": shown[0] == shown_target[0],
                "ends like the target": shown[-1] == shown_target[-1],
                "script of the target": script_of(shown) == script_of(shown_target),
                "script of the key": script_of(shown) == script_of(shown_key),
                "easier": grade - grade_of(entry),
                "loanword": script_of(shown) == "katakana",
                "respelt": shown != entry.spelling,
                "one character": len(entry.spelling) == 1,
                "frequency": math.log(usage.total(entry.normal_form) + 1),
                "senses": math.log(len(entry.senses)),
            }
        )
    return rows


def in_full(
    target: Entry, key: Key, entries: list[Entry], glances: list[FeatureRow], features: Features
) -> list[FeatureRow]:
    """Adds the dictionaries' evidence, which is only gathered for the most promising words."""
    judges = {name: scorer(name) for name in ("defensible", "near")}
    to_target, to_key = (
        with_verdicts([features.pair(word, entry) for entry in entries], **judges)
        for word in (target, key.entry)
    )
    sound = SequenceMatcher(b=hiragana(target.reading))
    rows = []
    for entry, glance, mine, theirs in zip(entries, glances, to_target, to_key, strict=True):
        sound.set_seq1(hiragana(entry.reading))
        rows.append(
            glance
            | mine
            | {f"key: {name}": theirs[name] for name in _OF_THE_KEY}
            | {
                "sounds like the target": sound.ratio(),
                "opposite": are_antonyms(target, entry) or are_antonyms(key.entry, entry),
                "takes the particle": particle_share(entry, key.sentence, features.usage) ** 0.5
                if key.sentence
                else 1.0,
            }
        )
    return rows
