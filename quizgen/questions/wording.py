"""The maker's codes in the reader's language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _

PARTS_OF_SPEECH = {"noun": _("Noun"), "verb": _("Verb"), "adjective": _("Adjective"), "adverb": _("Adverb")}
DIFFICULTIES = {"easy": _("Easy"), "standard": _("Standard"), "hard": _("Hard")}
REASONS = {
    "unknown": _("Not in the dictionary of common words. Check the spelling, or give the dictionary form."),
    "ambiguous": _("Several words are read this way. Write it in kanji."),
    "part-of-speech": _("Not a noun, verb, adjective or adverb, or not the one asked for."),
    "unfit": _("Not fit for a classroom."),
    "not-in-model": _("The model does not know it. Try a larger model."),
    "no-key": _("The dictionaries confirm no synonym that is sure enough."),
    "no-sentence": _("No synonym fits its sentence. Try words alone, without sentences."),
    "no-distractors": _("No three options are both tempting and clearly wrong."),
    "repeated": _("The same word is already in the list."),
    "count": _("Beyond the number of questions."),
}
EVIDENCE = {
    "gloss": _("Same gloss in JMdict"),
    "cross-reference": _("JMdict refers to it"),
    "sudachi": _("Sudachi synonym group"),
    "wordnet": _("Synonym in WordNet"),
    "translation": _("In the sentence's translation"),
    "antonym": _("An opposite"),
    "sibling": _("A sibling concept in WordNet"),
}


def left_out(words: Iterable[Sequence[str]]) -> list[tuple[str, list[str]]]:
    """Each reason with its words."""
    by_reason = defaultdict(list)
    for word, reason in words:
        by_reason[reason].append(word)
    return [(str(REASONS.get(reason, reason)), words) for reason, words in by_reason.items()]
