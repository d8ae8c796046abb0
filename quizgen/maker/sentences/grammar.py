"""Whether a word can stand in a slot, by its inflection and by the particles that real text gives it."""

from lexicon.dictionary.words import Entry
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features, particle_share
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.sentences.slots import Slot, inflect
from quizgen.maker.words.candidates import HONORIFIC


def takes_form(entry: Entry, slot: Slot, features: Features) -> bool:
    """The inflection exists, and people use it: not 笑顔する, イコールな or 重要に."""
    if not inflect(entry, entry.spelling, slot, features.usage):
        return False
    if slot.pos == "verb" != entry.pos:
        return features.usage.share_after(entry.normal_form, "為る") >= thresholds.MIN_SURU_SHARE
    if slot.pos != "adjective" or "adj-na" not in entry.tags:
        return True
    adverb = entry.spelling + "に"
    if slot.form == "adverbial" and not (
        adverb in features.wordbook.adverbials or features.lexicon.anywhere(adverb)
    ):
        return False
    return features.usage.share_after(entry.normal_form, "だ") >= thresholds.MIN_COPULA_SHARE


def can_fill(entry: Entry, sentence: Sentence, features: Features) -> bool:
    if sentence.mentions(entry) or not takes_form(entry, sentence.slot, features):
        return False
    takes_objects = features.usage.share_before("を", entry.normal_form) > thresholds.MANY_OBJECTS
    voices = entry.senses[0].voices or ({"vt"} if takes_objects else {"vt", "vi"})
    if sentence.voice and sentence.voice not in voices:
        return False
    # お召し上がりください keeps its meaning with 食べる, but not its manners.
    plain = HONORIFIC.isdisjoint(sentence.owner.tags + entry.tags)
    return plain and (not sentence.needs_action_noun or "vs" in entry.tags)


def can_pair(a: Entry, b: Entry, slot: Slot, features: Features) -> bool:
    """With no sentence, both must take the form, and verbs one voice: not 整う and 準備する."""
    objects = [features.usage.share_before("を", word.normal_form) for word in (a, b)]
    if (
        slot.pos == "verb"
        and min(objects) < thresholds.FEW_OBJECTS
        and max(objects) > thresholds.MANY_OBJECTS
    ):
        return False
    return takes_form(a, slot, features) and takes_form(b, slot, features)


def can_distract(
    entry: Entry, target: Entry, key: Entry, slot: Slot, sentence: Sentence | None, features: Features
) -> bool:
    """Stricter than for a key, since there are many to choose from and no scorer has vouched for it."""
    usage = features.usage
    if not (can_fill(entry, sentence, features) if sentence else takes_form(entry, slot, features)):
        return False
    if (
        slot.pos == "verb" != entry.pos
        and usage.share_after(entry.normal_form, "為る") < thresholds.MIN_DISTRACTOR_SURU_SHARE
    ):
        return False
    if slot.pos == "adverb" and _needs_negation(entry) and not _needs_negation(target):
        return False
    if not sentence:
        return True
    if (
        slot.pos == "noun"
        and "adv" in entry.tags
        and ("adv" not in target.tags or sentence.particle_after == "に")
    ):
        return False  # 最近 and 相変わらず are nouns only in part
    if slot.pos == "verb" and not _takes_the_same_object(target, entry):
        return False
    if slot.form == "passive" and usage.share_before("を", entry.normal_form) < thresholds.MANY_OBJECTS:
        return False
    usual = min(particle_share(word, sentence, usage) for word in (target, key))
    return particle_share(entry, sentence, usage) >= max(
        thresholds.MIN_PARTICLE_RATIO * usual, min(thresholds.MIN_PARTICLE_SHARE, usual)
    )


def _needs_negation(entry: Entry) -> bool:
    main = entry.senses[0]
    return "neg" in main.note or any(
        gloss.startswith(("(not", "not ", "never")) for gloss in main.glosses[:2]
    )


def _takes_the_same_object(target: Entry, entry: Entry) -> bool:
    voices = [word.senses[0].voices for word in (target, entry)]
    return not all(voices) or voices[0] <= voices[1] or len(voices[0]) == 2
