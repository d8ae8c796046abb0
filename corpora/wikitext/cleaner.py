"""Wikitext to prose, one paragraph a line. Every step takes time in proportion to the text."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from corpora.wikitext import links, tags
from corpora.wikitext.templates import without_templates

# Under these headings the lists are citations and pointers.
BACK_MATTER = re.compile("脚注|注釈|出典|参考文献|参考資料|関連項目|関連文献|関連書籍|外部リンク|文献$")

_REDIRECT = re.compile(r"\s*+[#＃](?:redirect|転送|リダイレクト)\s*+:?\s*+\[\[", re.IGNORECASE)
_HIDDEN = re.compile(
    r"__(?:HIDDENCAT|カテゴリ非表示)__|\{\{\s*+(?:hidden ?cat(?:egory)?|隠しカテゴリ)\s*+[|}]", re.I
)
_EMPHASIS = re.compile("''+")
_SWITCH = re.compile("__(?:[A-Z]{3,30}|[ァ-ー一-鿿]{2,12})__")
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_EMPTY_BRACKETS = re.compile(r"[（(][ 、,，:：;；/]*+[）)]")
_TABLE_START = re.compile(r"[:\s]*+\{\|")


@dataclass
class Cleaned:
    text: str
    categories: list[str]
    hidden: bool


def is_redirect(source: str) -> bool:
    return bool(_REDIRECT.match(source))


def clean(source: str, aliases: links.Aliases = ()) -> Cleaned:
    """Raises `TooDeep` for templates or links nested past the limit."""
    text = tags.without_unread(source)
    hidden = bool(_HIDDEN.search(text))
    text = without_templates(text)
    categories = links.categories(text, aliases)
    text = "\n".join(_outside_tables(tags.tables_as_wikitext(text)))
    text = tags.without_tags(links.as_labels(text, aliases))
    text = _EMPTY_BRACKETS.sub("", _SWITCH.sub("", _EMPHASIS.sub("", text)))
    text = "\n".join(_paragraphs(text))
    return Cleaned(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip(), categories, hidden)


def _outside_tables(text: str) -> Iterator[str]:
    depth = 0
    for line in text.split("\n"):
        if "{|" in line and _TABLE_START.match(line):
            depth += 1
        elif not depth:
            yield line
        elif line.lstrip().startswith("|}"):
            depth -= 1
            if not depth:
                yield line.lstrip()[2:]
        elif line.startswith("=="):
            # A template that we dropped may have closed the table; a heading is taken to end it.
            depth = 0
            yield line


def _paragraphs(text: str) -> Iterator[str]:
    """A heading is kept only when something follows it."""
    heading, in_back_matter = "", False
    for line in text.split("\n"):
        line = line.strip()
        if not line or line[0] in "|!":
            continue
        if line[0] == "=" == line[-1]:
            heading = line.strip("= \u3000")
            in_back_matter = bool(BACK_MATTER.search(heading)) or (in_back_matter and line.startswith("==="))
            continue
        if line[0] in "*#:;":
            if in_back_matter:
                continue
            line = line.lstrip("*#:; \u3000")
        elif line.startswith("----"):
            line = line.lstrip("- ")
        if line:
            if heading:
                yield heading
                heading = ""
            yield line
