"""What a question asks, in plain words, for a learner who cannot read the exam's instruction yet."""

from django import template
from django.utils.translation import gettext_lazy as _

from quizgen.items.item import Item

register = template.Library()

TASKS = {
    "reading": _("Choose how the word is read."),
    "spelling": _("Choose how the word is written."),
    "formation": _("Choose the part that completes the word."),
    "cloze": _("Choose the word that fits."),
    "synonym": _("Choose the closest in meaning."),
    "usage": _("Choose the sentence that uses the word correctly."),
    "meaning": _("Choose what the word means."),
    "term": _("Choose the description of this term."),
}
REVERSED = {
    "meaning": _("Choose the word with this meaning."),
    "term": _("Choose the term that is described."),
}


@register.filter
def task(item: Item) -> str:
    return str((TASKS | REVERSED if item.form == "reverse" else TASKS)[item.kind])
