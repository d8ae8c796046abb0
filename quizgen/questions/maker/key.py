"""The right answer, chosen together with the sentence in which it must mean the same as the target."""

from dataclasses import dataclass

from lexicon.words import Entry
from quizgen.questions.maker.candidates import HONORIFIC, grade_of
from quizgen.questions.maker.evidence import Features, Witnesses
from quizgen.questions.maker.inflection import Slot, citation_slot, inflect
from quizgen.questions.maker.sentence import Sentence
from quizgen.questions.maker.weights import scorer, with_verdicts

# Below these a question is not made. A word alone gives no hint of its sense, so its key must be surer.
MIN_IN_SENTENCE = 0.55
MIN_ALONE = 0.6
WORTH_A_SENTENCE = 0.15
SHORTLIST = 10
HARDER_PENALTY = 0.06


@dataclass(frozen=True)
class Key:
    entry: Entry
    sentence: Sentence | None
    slot: Slot
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= (MIN_IN_SENTENCE if self.sentence else MIN_ALONE)


def shortlist(target: Entry, witnesses: Witnesses) -> list[Entry]:
    """Of the words that a dictionary confirms, those nearest in the model."""
    antonyms = witnesses.wordnet.antonyms(target.key) if witnesses.wordnet is not None else set()
    known = [
        e for e in witnesses.candidates.keys(target) if witnesses.refined.knows(e) and e.key not in antonyms
    ]
    return sorted(known, key=lambda entry: -(witnesses.refined.between(target, entry) or 0))[:SHORTLIST]


def rank(
    target: Entry,
    entries: list[Entry],
    sentences: list[Sentence],
    witnesses: Witnesses,
    floor: float = WORTH_A_SENTENCE,
) -> list[Key]:
    """Each entry alone and in each sentence: sure keys first, then those with a sentence, then the best."""
    pairs = [witnesses.pair(target, entry) for entry in entries]
    keys = []
    for entry, pair, alone in zip(entries, pairs, scorer("synonym")(pairs).tolist(), strict=True):
        if inflect(entry, entry.spelling, slot := citation_slot(target, entry), witnesses.usage):
            keys.append(Key(entry, None, slot, alone))
        if sentences and alone >= floor:
            pair = with_verdicts(pair, scorer("synonym"), scorer("near"))
            keys += _in_sentences(target, entry, pair, sentences, witnesses)

    def preference(key: Key) -> tuple[bool, bool, float]:
        harder = max(grade_of(key.entry) - grade_of(target), 0) + (not key.entry.level)
        return key.is_sure, bool(key.sentence), key.confidence - HARDER_PENALTY * harder

    return sorted(keys, key=preference, reverse=True)


def can_fill(target: Entry, entry: Entry, sentence: Sentence, witnesses: Witnesses) -> bool:
    if sentence.mentions(entry) or not inflect(entry, entry.spelling, sentence.slot, witnesses.usage):
        return False
    # お召し上がりください keeps its meaning with 食べる, but not its manners.
    return HONORIFIC.isdisjoint(target.tags) and (not sentence.needs_action_noun or "vs" in entry.tags)


def _in_sentences(
    target: Entry, entry: Entry, pair: Features, sentences: list[Sentence], witnesses: Witnesses
) -> list[Key]:
    keys = []
    for sentence in sentences:
        if can_fill(target, entry, sentence, witnesses):
            score = scorer("example" if sentence.translation else "passage")
            [confidence] = score([pair | witnesses.in_sentence(target, entry, sentence)]).tolist()
            keys.append(Key(entry, sentence, sentence.slot, confidence))
    return keys
