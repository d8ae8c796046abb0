"""`{% load questions %}`: marked text with or without its ruby. The caller supplies `lang="ja"`."""

from django import template
from django.utils.safestring import SafeString

from quizgen.items import kinds
from quizgen.items.item import Evidence, Item, Option
from quizgen.questions import labels, markup
from quizgen.questions.exports import paper

register = template.Library()
register.filter("glosses", paper.glosses)


@register.simple_tag
def marked(text: str, furigana: bool = True) -> SafeString:
    return markup.on_page(markup.text_html(text, furigana))


@register.simple_tag
def stem(item: Item, furigana: bool = True, answered: bool = False) -> SafeString:
    return markup.on_page(markup.stem_html(item, furigana, answered))


@register.simple_tag
def option(one: Option, furigana: bool = True) -> SafeString:
    return markup.on_page(markup.option_html(one, furigana))


@register.filter
def instruction(item: Item) -> SafeString:
    return markup.instruction_on_page(item)


@register.filter
def kind(item: Item) -> str:
    return str(labels.KINDS[item.kind])


@register.filter
def has_long_options(item: Item) -> bool:
    return kinds.layout(item).has_long_options


@register.filter
def origin(item: Item) -> str:
    return str(labels.ORIGINS[item.origin])


@register.filter
def part_of_speech(code: str) -> str:
    return str(labels.PARTS_OF_SPEECH.get(code, code))


@register.filter
def difficulty(estimate: float) -> str:
    return f"{min(int(estimate * 5) + 1, 5)} / 5"


@register.filter
def evidence(found: Evidence) -> str:
    return f"{labels.EVIDENCE[found.kind]}: {found.detail}".removesuffix(": ")
