"""Chooses among a word's readings by what stands around it. The rules are in `data/homographs.txt`."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from lexicon.script import KANA

FILE = Path(__file__).parents[1] / "data" / "homographs.txt"
# Of context on each side.
WINDOW = 30
_STEM_END = re.compile(f"[{KANA}]|[\\[(]")


class Chosen(NamedTuple):
    reading: str
    others: tuple[str, ...] = ()  # where it is a guess


class _Rule(NamedTuple):
    reading: str
    follows: str
    before: re.Pattern[str]
    after: re.Pattern[str]


class _Homograph(NamedTuple):
    ending: re.Pattern[str]
    readings: list[str]
    rules: list[_Rule]


def choose(
    text: str, start: int, end: int, follows: str = "other", bound: bool = False, suggested: str = ""
) -> Chosen | None:
    """The reading of the first kanji of the word at `start`, which `follows` a word of that kind.

    Where no rule holds, a `bound` word (an affix) is left alone, and a guess is the `suggested` one.
    """
    homograph = _of(text[start:end])
    if not homograph:
        return None
    before = re.split("[。！？\n]", text[max(0, start - WINDOW) : start])[-1]
    after = re.split("(?<=[。！？\n])", text[start + len(stem(text[start:end])) : end + WINDOW])[0]
    for rule in homograph.rules:
        if rule.follows in ("", follows) and rule.before.search(before) and rule.after.match(after):
            return Chosen(rule.reading)
    if bound or not homograph.readings:
        return None
    first, *others = sorted(homograph.readings, key=lambda reading: reading != suggested)
    return Chosen(first, tuple(others))


def has(word: str) -> bool:
    return _of(word) is not None


@cache
def beginnings() -> set[str]:
    """Of their stems."""
    return {kanji[:size] for kanji in _all() for size in range(1, len(kanji) + 1)}


def stem(word: str) -> str:
    """Up to its first kana."""
    return _STEM_END.split(word, maxsplit=1)[0]


@lru_cache(maxsize=2**12)
def _of(word: str) -> _Homograph | None:
    kanji = stem(word)
    return next(
        (found for found in _all().get(kanji, []) if found.ending.fullmatch(word[len(kanji) :])), None
    )


@cache
def _all() -> dict[str, list[_Homograph]]:
    found: dict[str, list[_Homograph]] = {}
    rules: list[_Rule] = []
    for line in FILE.read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        if line.startswith(" "):
            reading, *patterns = line.split()
            follows = patterns.pop(0).removeprefix("@") if patterns[0].startswith("@") else ""
            for left, right in (pattern.split("_") for pattern in patterns):
                rules.append(_Rule(reading, follows, re.compile(f"(?:{left})$"), re.compile(right)))
        else:
            word, *readings = line.split()
            rules = []
            ending = re.compile(word.removeprefix(stem(word)))
            found.setdefault(stem(word), []).append(_Homograph(ending, readings, rules))
    return found
