"""`{% load questions %}`: marked text with or without its ruby. The caller supplies `lang="ja"`."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from quizgen.questions import markup
from quizgen.questions.maker.item import Item

register = template.Library()


@register.simple_tag
def marked(text: str, furigana: bool = True) -> SafeString:
    return mark_safe(markup.text_html(text, furigana))


@register.simple_tag
def stem(item: Item, furigana: bool = True, answered: bool = False) -> SafeString:
    """Until it is `answered`, the target goes without a reading that would point at the key."""
    return mark_safe(markup.stem_html(item, furigana, answered))
