"""Kanji, hiragana and katakana."""

import re
import unicodedata
from functools import lru_cache

KANJI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff々〆ヶ"
KANA = "ぁ-ゖァ-ヺー"
JAPANESE = re.compile(f"[{KANJI}{KANA}]")
_KANJI = re.compile(f"[{KANJI}]")
_OWN_KANJI = re.compile(f"[{KANJI.replace('々', '')}]")
_KATAKANA = re.compile("[ァ-ヴ]")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヴ") + 1)}


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA) if _KATAKANA.search(text) else text


@lru_cache(maxsize=2048)
def unvoiced(kana: str) -> str:
    """As it is before a compound changes its first sound: ばこ gives はこ."""
    return unicodedata.normalize("NFD", kana[:1])[:1] + kana[1:]


def unified(text: str) -> str:
    """Width and the kind of kana do not make another word."""
    return hiragana(unicodedata.normalize("NFKC", text))


def searchable(text: str) -> str:
    """Width, letter case and the kind of kana make no difference to a search."""
    return hiragana(unicodedata.normalize("NFKC", text).casefold())


def kanji_in(text: str) -> set[str]:
    return set(_OWN_KANJI.findall(text))


def has_kanji(text: str) -> bool:
    return _OWN_KANJI.search(text) is not None


def script_of(text: str) -> str:
    """`kanji`, `mixed` (kanji with kana), `katakana` or `hiragana`: what a reader sees at a glance."""
    kanji = len(_KANJI.findall(text))
    if kanji:
        return "kanji" if kanji == len(text) else "mixed"
    return "katakana" if _KATAKANA.search(text) else "hiragana"
