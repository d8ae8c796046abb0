"""The maker's codes in the reader's language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

PARTS_OF_SPEECH = {"noun": _("Noun"), "verb": _("Verb"), "adjective": _("Adjective"), "adverb": _("Adverb")}
KINDS = {
    "reading": pgettext_lazy("kind", "Reading"),
    "spelling": _("Spelling"),
    "formation": _("Word formation"),
    "cloze": _("Cloze"),
    "synonym": _("Synonym"),
    "usage": _("Usage"),
    "meaning": _("Meaning"),
    "term": _("Term"),
}
DIFFICULTIES = {"easy": _("Easy"), "standard": _("Standard"), "hard": _("Hard")}
REASONS = {
    "title": _("Taken for a title or a note."),
    "header": _("Taken for the header."),
    "no-word": _("No Japanese word was found on this line."),
    "declined": _("You left it out."),
    "unknown": _("Not in the dictionary as one word."),
    "reading": _("The dictionary has no word with this spelling and this reading."),
    "ambiguous": _("It could be several words. Choose one, or give its kanji and reading."),
    "uncommon": _("In the dictionary, but not among the common words whose synonyms can be confirmed."),
    "part-of-speech": _("Not a noun, verb, adjective or adverb, or not the one asked for."),
    "unfit": _("Not fit for a classroom."),
    "not-in-model": _("The model does not know it. Try a larger model."),
    "no-material": _("The dictionaries have too little on it for these kinds of question at this level."),
    "no-key": _("Neither the wordbook nor the dictionaries have a synonym that is sure enough."),
    "above-level": _("Its sentence is too hard for this class. Choose a higher level, or another kind."),
    "no-sentence": _("No synonym is sure in this setting. Ask it in a word list, with sentences."),
    "no-distractors": _("No three options are both tempting and clearly wrong."),
    "other-sense": _("Its sure synonyms belong to another of its senses."),
    "many-senses": _("It has too many senses to be sure of this one. Ask it in a word list."),
    "held-back": _("Held back by a rejection or correction of yours."),
    "gives-away": _("Its question and another in this batch would give each other away."),
    "repeated": _("The same word is already in the list."),
    "count": _("Beyond the number of questions."),
}
ORIGINS = {
    "wordbook": _("From quizgen's wordbook, which one language model wrote and another checked."),
    "corpus": _("From the articles of the model's field. Check that it reads well by itself."),
    "inferred": _("Worked out from dictionaries. Check that only the answer is right."),
    "teacher": _("Written or imported by you."),
}
EVIDENCE = {
    "wordbook": _("The wordbook gives it the same meaning"),
    "gloss": _("Same gloss in JMdict"),
    "cross-reference": _("JMdict refers to it"),
    "sudachi": _("Sudachi synonym group"),
    "wordnet": _("Synonym in WordNet"),
    "translation": _("In the sentence's translation"),
    "antonym": _("An opposite"),
    "sibling": _("A sibling concept in WordNet"),
}


def left_out(words: Iterable[Sequence[str]]) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Each reason's code and wording, with its words and what each could be."""
    by_reason = defaultdict(list)
    for word, reason, *offered in words:
        by_reason[reason].append((word, "".join(offered)))
    return [(reason, str(REASONS[reason]), words) for reason, words in by_reason.items()]
