"""What every format is given, and the HTML that several of them share."""

from dataclasses import dataclass
from html import escape
from xml.etree import ElementTree

from quizgen.items.item import Item, Option
from quizgen.questions.markup import stem_html, text_html
from quizgen.questions.spreadsheets import xml_safe


@dataclass(frozen=True)
class Entry:
    id: str  # stays the same when the question is edited
    item: Item


@dataclass(frozen=True)
class Paper:
    title: str
    entries: list[Entry]
    furigana: bool = False

    def question_html(self, item: Item) -> str:
        return f'<p lang="ja">{item.instruction}</p><p lang="ja">{stem_html(item, self.furigana)}</p>'

    def option_html(self, option: Option) -> str:
        return f'<span lang="ja">{text_html(option.marked, self.furigana)}</span>'


def explanation_html(item: Item) -> str:
    lines = [_gloss(item.target, item.reading, item.meaning)]
    lines += [
        ("○ " if index == item.answer else "× ")
        + _gloss(option.lemma or option.text, option.reading, option.meaning)
        for index, option in enumerate(item.options)
    ]
    lines += [escape(line) for line in (item.stem.translation, item.stem.source) if line]
    return f"<p>{'<br>'.join(lines)}</p>"


def _gloss(word: str, reading: str, meaning: str) -> str:
    japanese = f"{word}（{reading}）" if reading not in ("", word) else word
    return f'<span lang="ja">{escape(japanese)}</span> {escape(meaning)}'.strip()


def add(parent: ElementTree.Element, path: str, text: str = "", **attributes: str) -> ElementTree.Element:
    """Append nested elements; the last one gets the text and attributes, and is returned."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def document(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml_safe(text)}\n'.encode()
