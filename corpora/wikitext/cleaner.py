"""Wikitext to prose, one paragraph a line. Every step takes time in proportion to the text."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from corpora.wikitext import links, tags
from corpora.wikitext.templates import without_templates

# Under these headings the lists are citations and pointers.
BACK_MATTER = re.compile("脚注|注釈|出典|参考文献|参考資料|関連項目|関連文献|関連書籍|外部リンク|文献$")
SHORT_LIST = 4

_SENTENCE = re.compile("[。．！？]|[をはが][^ぁ-ん].{0,200}[うくすつぬむるただい]$")
_RULE = re.compile(r"^-{4,}\s*")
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


def is_redirect(source: str) -> bool:
    return bool(_REDIRECT.match(source))


def is_hidden_category(source: str) -> bool:
    return bool(_HIDDEN.search(tags.without_unread(source)))


def clean(source: str, aliases: links.Aliases = ()) -> Cleaned:
    """Raises `TooDeep` for templates or links nested past the limit."""
    text = without_templates(tags.without_unread(source))
    categories = links.categories(text, aliases)
    text = "\n".join(_outside_tables(tags.tables_as_wikitext(text)))
    text = tags.without_tags(links.as_labels(text, aliases))
    text = _EMPTY_BRACKETS.sub("", _SWITCH.sub("", _EMPHASIS.sub("", text)))
    text = "\n".join(_paragraphs(text))
    return Cleaned(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip(), categories)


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
    lines = (line for line in map(str.strip, text.split("\n")) if line and not _is_stray_row(line))
    for is_list, block in groupby(lines, lambda line: line[0] in "*#:;"):
        if is_list and in_back_matter:
            continue
        for line in _prose_items(block) if is_list else block:
            if line[0] == "=" == line[-1]:
                heading = line.strip("= \u3000")
                in_back_matter = bool(BACK_MATTER.search(heading)) or (
                    in_back_matter and line.startswith("===")
                )
            elif line := _RULE.sub("", line) if line[0] == "-" else line:
                if heading:
                    yield heading
                heading = ""
                yield line


def _is_stray_row(line: str) -> bool:
    """Part of a table that a template opened, or a formula or diagram drawn with bars."""
    return line[0] in "|!" or ("|" in line and "。" not in line)


def _prose_items(block: Iterable[str]) -> list[str]:
    """A short list stays whole. Of a longer one, a catalogue of names as often as not, the sentences stay."""
    items = [item for line in block if (item := line.lstrip("*#:; \u3000"))]
    return items if len(items) <= SHORT_LIST else list(filter(_SENTENCE.search, items))
