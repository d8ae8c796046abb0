"""The right answer, chosen together with the sentence in which it must mean the same as the target."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from lexicon.words import Entry
from quizgen.questions.maker.candidates import HONORIFIC, are_antonyms, grade_of, is_same_word
from quizgen.questions.maker.evidence import Witnesses
from quizgen.questions.maker.inflection import Slot, citation_slot, inflect
from quizgen.questions.maker.sentence import Sentence
from quizgen.questions.maker.weights import scorer, with_verdicts

# Below these a question is not made. A word alone gives no hint of its sense, so its key must be surer.
MIN_IN_SENTENCE = 0.55
MIN_ALONE = 0.6
# A pair that is less likely than this to be synonyms is not tried in sentences.
WORTH_A_SENTENCE = 0.15
SHORTLIST = 6
MIN_SIMILARITY = 0.3
# What the choice between keys gives up in confidence to have a sentence, and to have an easier word.
SENTENCE_BONUS = 0.15
HARDER_PENALTY = 0.05


@dataclass(frozen=True)
class Key:
    entry: Entry
    sentence: Sentence | None
    slot: Slot
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= (MIN_IN_SENTENCE if self.sentence else MIN_ALONE)


def shortlist(target: Entry, witnesses: Witnesses, size: int = SHORTLIST) -> list[Entry]:
    """Of the words that a dictionary confirms and no rule forbids, those nearest in the model."""
    antonyms = set() if witnesses.wordnet is None else witnesses.wordnet.antonyms(target.key)
    nearness = {e: witnesses.refined.between(target, e) or 0 for e in witnesses.candidates.keys(target)}
    allowed = (
        entry
        for entry in sorted(nearness, key=lambda entry: -nearness[entry])
        if nearness[entry] >= MIN_SIMILARITY
        and entry.key not in antonyms
        and not (is_same_word(target, entry) or are_antonyms(target, entry))
    )
    return list(islice(allowed, size))


def rank(
    target: Entry,
    entries: list[Entry],
    find_sentences: Callable[[], list[Sentence]],
    witnesses: Witnesses,
    floor: float = WORTH_A_SENTENCE,
) -> list[Key]:
    """Each entry alone and in each sentence, the best first."""
    pairs = [witnesses.pair(target, entry) for entry in entries]
    chances = scorer("synonym")(pairs).tolist()
    sentences = find_sentences() if max(chances, default=-1) >= floor else []
    keys = []
    for entry, pair, alone in zip(entries, pairs, chances, strict=True):
        slot = citation_slot(target, entry)
        if all(inflect(word, word.spelling, slot, witnesses.usage) for word in (target, entry)):
            keys.append(Key(entry, None, slot, alone))
        fitting = [s for s in sentences if alone >= floor and can_fill(target, entry, s, witnesses)]
        if fitting:
            verdicts = with_verdicts(pair, scorer("synonym"), scorer("near"))
            score = scorer("example" if fitting[0].translation else "passage")
            in_place = score([verdicts | witnesses.in_sentence(target, entry, s) for s in fitting]).tolist()
            keys += [Key(entry, s, s.slot, chance) for s, chance in zip(fitting, in_place, strict=True)]

    def preference(key: Key) -> tuple[bool, float]:
        harder = max(grade_of(key.entry) - grade_of(target), 0) + (not key.entry.level)
        return key.is_sure, key.confidence + SENTENCE_BONUS * bool(key.sentence) - HARDER_PENALTY * harder

    return sorted(keys, key=preference, reverse=True)


def can_fill(target: Entry, entry: Entry, sentence: Sentence, witnesses: Witnesses) -> bool:
    if sentence.mentions(entry) or not inflect(entry, entry.spelling, sentence.slot, witnesses.usage):
        return False
    # お召し上がりください keeps its meaning with 食べる, but not its manners.
    return HONORIFIC.isdisjoint(target.tags) and (not sentence.needs_action_noun or "vs" in entry.tags)
