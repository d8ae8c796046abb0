"""Links to pages, files, categories and other sites."""

import html
import re
from functools import lru_cache

from corpora import limits
from corpora.titles import normalise
from corpora.wikitext.templates import TooDeep

Aliases = tuple[tuple[str, int], ...]
"""A wiki's own names for the namespaces of files (6) and categories (14)."""

_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]|:\n]*+\|)?+([^\[\]:\n]*+)\]\]")
_BRACKETS = re.compile(r"(\[\[|\]\](?!\](?!\])))")
_EXTERNAL = re.compile(r"\[(?:https?:|ftp:|mailto:|(?=//))[^\s\[\]]*+[ \u3000]*+([^\[\]\n]*+)\]")
_ADDRESS = re.compile(r"https?://[!-~]++")
_LANGUAGE = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]{2,12}){0,2}|simple):")


@lru_cache(maxsize=8)
def _patterns(aliases: Aliases) -> tuple[re.Pattern[str], re.Pattern[str]]:
    files = "|".join(["file|image|ファイル|画像", *(re.escape(name) for name, key in aliases if key == 6)])
    categories = "|".join(["category|カテゴリ", *(re.escape(name) for name, key in aliases if key == 14)])
    return (
        re.compile(
            rf"\[\[[ _]*+(?:{categories})[ _]*+:([^\[\]{{}}|\n]*+)(?:\|[^\[\]]*+)?\]\]", re.IGNORECASE
        ),
        re.compile(rf"[ _]*+(?:{files}|{categories})[ _]*+:", re.IGNORECASE),
    )


def categories(text: str, aliases: Aliases) -> list[str]:
    names = (normalise(html.unescape(name).partition("#")[0]) for name in _patterns(aliases)[0].findall(text))
    return [name for name in dict.fromkeys(names) if name]


def as_labels(text: str, aliases: Aliases) -> str:
    # Splitting keeps the group and drops the rest of each match, several times as fast as `sub`.
    text = "".join(_PLAIN_LINK.split(text))
    text = "".join(_EXTERNAL.split(text))
    unseen = _patterns(aliases)[1]
    kept: list[str] = []
    opened: list[int] = []
    for part in _BRACKETS.split(text):
        if part == "[[":
            opened.append(len(kept))
            if len(opened) > limits.NESTING:
                raise TooDeep
        elif part != "]]":
            kept.append(part)
        elif opened:
            start = opened.pop()
            link = "".join(kept[start:])
            target, pipe, label = link.partition("|")
            is_unseen = unseen.match(link) or (not pipe and _LANGUAGE.match(link))
            kept[start:] = ["" if is_unseen else label or target.lstrip(":")]
    for start in opened:
        if unseen.match(kept[start]):
            kept[start] = "\n" + kept[start].partition("\n")[2]
    return _ADDRESS.sub("", "".join(kept))
