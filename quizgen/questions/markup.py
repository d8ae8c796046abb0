"""A question's text as HTML, for pages and for exports."""

from html import escape

from lexicon import ruby
from quizgen.items.item import Item, Stem


def text_html(marked: str, furigana: bool = True) -> str:
    return "".join(
        f"<ruby>{escape(text)}<rt>{escape(reading)}</rt></ruby>" if reading and furigana else escape(text)
        for text, reading in ruby.segments(marked)
    )


def stem_html(item: Item, furigana: bool = True, answered: bool = False) -> str:
    before, underlined, after = stem_parts(item, answered)
    return (
        f"{text_html(before, furigana)}<u>{text_html(underlined, furigana)}</u>{text_html(after, furigana)}"
    )


def stem_parts(item: Item, answered: bool = True) -> tuple[str, str, str]:
    """The marked text before, on and after the underline. A paraphrase is underlined whole."""
    stem = item.stem
    target = stem.marked_target
    if not answered and _reading_reveals_key(item):
        target = ruby.plain(target)
    if item.form == "paraphrase":
        parts = (stem.marked_before, target, stem.marked_after)
        return "", ruby.mark([piece for part in parts for piece in ruby.segments(part)]), ""
    return stem.marked_before, target, stem.marked_after


def bracketed(stem: Stem) -> str:
    """The stem as a teacher types it, with the target 【so】."""
    return f"{stem.marked_before}【{stem.marked_target}】{stem.marked_after}"


def spoken(marked: str) -> str:
    return "".join(reading or text for text, reading in ruby.segments(marked))


def _reading_reveals_key(item: Item) -> bool:
    reading = spoken(item.stem.marked_target)
    return [reading in spoken(option.marked) for option in item.options] == [
        index == item.answer for index in range(len(item.options))
    ]
