"""Whether one word's meaning is safe as a wrong answer for another."""

from collections.abc import Sequence

from lexicon.dictionary import glosses
from lexicon.dictionary.words import Entry
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.scorers import scorer
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.words.candidates import are_antonyms, is_same_word


def share_no_sense(own: Sequence[Entry], other: Entry, features: Features) -> bool:
    """`own` are the target, and then the words that it could be taken for."""
    target, candidates = own[0], features.candidates
    for entry in own:
        if other.id in candidates.links(entry) or entry in candidates.confirmed(other):
            return False
        if not _gloss_words(entry, len(entry.senses)).isdisjoint(_gloss_words(other, 1)):
            return False
    if target.normal_form and is_same_word(target, other):
        return False
    if are_antonyms(target, other):
        return True
    model, likeness = features.refined, features.topics.between(target, other)[2]
    has_evidence = bool(likeness) and model.knows(target) and model.knows(other)
    nearness = model.scaled(cosine(model.of_entry(target), model.of_entry(other)))
    if (
        likeness > thresholds.MAX_GLOSS_LIKENESS
        or nearness > thresholds.MAX_MEANING_NEARNESS[not has_evidence]
    ):
        return False
    return (
        not has_evidence
        or scorer("defensible")([features.pair(target, other)])[0] < thresholds.MAX_MEANING_RISK
    )


def _gloss_words(entry: Entry, senses: int) -> set[str]:
    cores = (glosses.core(gloss) for sense in entry.senses[:senses] for gloss in sense.glosses[:4])
    return {word for core in cores if core.count(" ") < 2 for word in core.split()} - glosses.FUNCTION_WORDS
