"""Titles as MediaWiki compares them."""

import re
import unicodedata

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_PREFIX = re.compile(r"^\s*:?(?:category|カテゴリ)\s*[:：]", re.IGNORECASE)


def normalise(title: str) -> str:
    title = " ".join(_DIRECTION_MARKS.sub("", title).replace("_", " ").split())
    first = title[:1].upper()
    return unicodedata.normalize("NFC", (first if len(first) == 1 else title[:1]) + title[1:])


def without_prefix(typed: str) -> str:
    return _PREFIX.sub("", typed)


def folded(text: str) -> str:
    """For searching, where letter case and width do not count."""
    return unicodedata.normalize("NFKC", text).casefold()
