"""The right answer, chosen together with the sentence in which it must mean the same as the target."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from lexicon.dictionary.words import Entry
from lexicon.script import script_of
from lexicon.spelling import N4
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import FeatureRow, Features
from quizgen.maker.evidence.scorers import scorer, with_verdicts
from quizgen.maker.sentences import grammar, plainness
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.sentences.slots import Slot, citation_slot
from quizgen.maker.words import senses
from quizgen.maker.words.candidates import are_antonyms, grade_of, is_same_word


@dataclass(frozen=True)
class Key:
    entry: Entry
    sentence: Sentence | None
    slot: Slot
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= thresholds.MIN_CONFIDENCE[self.sentence.origin if self.sentence else "word"]


def shortlist(
    target: Entry, features: Features, size: int = thresholds.KEY_SHORTLIST, in_passage: bool = False
) -> list[Entry]:
    """Of the words that a dictionary confirms and no rule forbids, those nearest in the model."""
    antonyms = set() if features.wordnet is None else features.wordnet.antonyms(target.normal_form)
    linked = features.candidates.linked(target)
    if in_passage and features.refined.knows(target):
        confirmed = features.candidates.confirmed(target)
        linked = [
            entry
            for entry, near in zip(linked, features.refined.to_each(target, linked), strict=True)
            if near >= thresholds.MIN_PASSAGE_KEY_SIMILARITY or entry in confirmed
        ]
    nearness = dict(zip(linked, features.chosen.to_each(target, linked), strict=True))
    near = (entry for entry in linked if nearness[entry] >= thresholds.MIN_KEY_SIMILARITY)
    allowed = (
        entry
        for entry in features.candidates.keys(target, sorted(near, key=lambda entry: -nearness[entry]))
        if entry.normal_form not in antonyms
        and not (is_same_word(target, entry) or are_antonyms(target, entry))
    )
    return list(islice(allowed, size))


def rank(
    target: Entry,
    entries: list[Entry],
    sentences_of: Callable[[Entry], list[Sentence]],
    features: Features,
    floor: float = thresholds.WORTH_A_SENTENCE,
) -> list[Key]:
    """Each entry alone and in each sentence, the best first."""
    pairs = [features.pair(target, entry) for entry in entries]
    odds = thresholds.NEAR_SYNONYM_ODDS
    chances = ((scorer("synonym")(pairs) + odds * scorer("near")(pairs)) / (1 + odds)).tolist()
    own = sentences_of(target) if max(chances, default=-1) >= floor else []
    stands_alone = not features.candidates.is_homograph(target)
    keys = []
    for entry, pair, alone in zip(entries, pairs, chances, strict=True):
        slot = citation_slot(target, entry)
        beyond = grade_of(target) <= N4 < grade_of(entry) and script_of(entry.spelling) != "katakana"
        reach = thresholds.BEYOND_A_BEGINNER_FACTOR if beyond else 1
        if stands_alone and grammar.can_pair(target, entry, slot, features):
            keys.append(Key(entry, None, slot, reach * alone))
        swaps = _swaps(target, entry, pair, own, features) if alone >= floor else []
        # A hard word has few examples. Where it can replace its key in one of the key's, that serves as well.
        if alone >= thresholds.WORTH_BORROWING and stands_alone and (borrowed := sentences_of(entry)):
            found = _swaps(entry, target, features.pair(entry, target), borrowed, features)
            swaps += [(sentence, thresholds.BORROWED_SENTENCE_FACTOR * chance) for sentence, chance in found]
        keys += [Key(entry, sentence, sentence.slot, reach * chance) for sentence, chance in swaps]

    def preference(key: Key) -> tuple[bool, float]:
        harder = max(grade_of(key.entry) - grade_of(target), 0) + (not key.entry.level)
        merit = key.confidence + thresholds.MODEL_WEIGHT * features.lean(target, key.entry)
        return key.is_sure, merit + thresholds.SENTENCE_BONUS * bool(
            key.sentence
        ) - thresholds.HARDER_KEY_PENALTY * harder

    return sorted(keys, key=preference, reverse=True)


def _swaps(
    owner: Entry, other: Entry, pair: FeatureRow, sentences: list[Sentence], features: Features
) -> list[tuple[Sentence, float]]:
    """The chance that each of the owner's sentences will do, and means the same with the other word in it."""
    fitting = [
        sentence
        for sentence in sentences
        if grammar.can_fill(other, sentence, features) and not _is_of_another_sense(other, sentence, features)
    ]
    if not fitting:
        return []
    [verdicts] = with_verdicts([pair], synonym=scorer("synonym"), near=scorer("near"))
    rows = [verdicts | features.in_sentence(owner, other, sentence) for sentence in fitting]
    origin = fitting[0].origin
    chances = scorer(origin)(with_verdicts(rows, passage=scorer("passage")))
    if origin == "example":
        lexicon, usage = features.lexicon, features.usage
        chances *= (
            scorer("plain")([plainness.evidence(one, lexicon, usage) for one in fitting])
            ** thresholds.PLAINNESS_POWER
        )
        chances *= [not plainness.has_strange_compound(one, usage) for one in fitting]
    return list(zip(fitting, chances.tolist(), strict=True))


def _is_of_another_sense(key: Entry, sentence: Sentence, features: Features) -> bool:
    """Whether the wordbook gives the key for one sense, and the sentence may well have another."""
    if key not in features.candidates.confirmed(sentence.owner):
        return False
    sense = senses.in_sentence(features.wordbook.senses(sentence.owner.id), sentence, features.refined)
    return not sense or key not in features.candidates.same_as(sense)
