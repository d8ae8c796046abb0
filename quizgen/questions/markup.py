"""A question's text as HTML, for pages and for exports."""

import re
from html import escape

from django.utils.safestring import SafeString, mark_safe

from lexicon import ruby
from quizgen.items import kinds, wording
from quizgen.items.item import Item, Option

_NOT_IN_THE_LINE = re.compile("<rp>.*?</ruby>|<[^>]*>")
_BETWEEN_PHRASES = re.compile(r"[^（。？！」\s]　[^）\s]")
# Longer than any phrase, so the text only happens to hold a space.
_UNSPACED_RUN = re.compile(r"[^\s、。]{20}")
# Chromium would break before a ruby, even inside a phrase: お／父さん.
_RUBY_IN_A_PHRASE = re.compile(r"((?:[^\s、。<>]|</ruby>)(?:</?u>)*)(?=<ruby>)")


def on_page(html: str) -> SafeString:
    """Marks text whose phrases are parted by spaces, as a beginner's is, so that its lines break there."""
    line = _NOT_IN_THE_LINE.sub("", html) if "　" in html else ""
    if _BETWEEN_PHRASES.search(line) and not _UNSPACED_RUN.search(line):
        joined = _RUBY_IN_A_PHRASE.sub(r'\1<span class="joint"></span>', html)
        return mark_safe(f'<span class="spaced">{joined}</span>')
    return mark_safe(html)


def text_html(marked: str, furigana: bool = True) -> str:
    return "".join(
        f"<ruby>{escape(text)}<rp>（</rp><rt>{escape(reading)}</rt><rp>）</rp></ruby>"
        if reading and furigana
        else escape(text)
        for text, reading in ruby.segments(marked)
    )


def stem_parts(item: Item, answered: bool = False) -> tuple[str, str, str]:
    """Marked text before, on and after the underline. Once it is answered, a blank holds its word."""
    layout = kinds.layout(item)
    if answered and not layout.underlined and layout.before.endswith(wording.BLANK):
        before, word, after = item.stem.parts
        return f"{before}（", word, f"）{after}"
    return layout.before, layout.underlined, layout.after


def stem_html(item: Item, furigana: bool = True, answered: bool = False) -> str:
    return _underlined(stem_parts(item, answered), furigana)


def option_html(option: Option, furigana: bool = True) -> str:
    return _underlined(option.parts, furigana)


def instruction_on_page(item: Item) -> SafeString:
    return on_page(escape(kinds.layout(item).instruction))


def _underlined(parts: tuple[str, str, str], furigana: bool) -> str:
    before, underlined, after = (text_html(part, furigana) for part in parts)
    return f"{before}<u>{underlined}</u>{after}" if underlined else before + after


def bracketed(item: Item) -> str:
    """The stem as a teacher types it, with its blank, or with the target 【so】."""
    layout = kinds.layout(item)
    return "{}【{}】{}".format(*item.stem.parts) if layout.underlined else layout.before + layout.after
