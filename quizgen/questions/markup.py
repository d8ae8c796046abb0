"""A question's text as HTML, for pages and for exports."""

from html import escape

from lexicon import ruby
from quizgen.items import kinds, wording
from quizgen.items.item import Item, Option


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


def _underlined(parts: tuple[str, str, str], furigana: bool) -> str:
    before, underlined, after = (text_html(part, furigana) for part in parts)
    return f"{before}<u>{underlined}</u>{after}" if underlined else before + after


def bracketed(item: Item) -> str:
    """The stem as a teacher types it, with its blank, or with the target 【so】."""
    layout = kinds.layout(item)
    return "{}【{}】{}".format(*item.stem.parts) if layout.underlined else layout.before + layout.after
