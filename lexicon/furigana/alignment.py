"""Puts a word's reading over its kanji, and keeps okurigana out of the ruby."""

import re
from functools import lru_cache

from lexicon import kanji, ruby
from lexicon.script import KANJI, hiragana

_RUNS = re.compile(f"([{KANJI}]+)|([^{KANJI}]+)")
Pieces = list[tuple[str, str]]


def align(spelling: str, reading: str) -> Pieces:
    """`取り消す`, `とりけす` gives 取/と, り, 消/け, す."""
    return list(_aligned(spelling, hiragana(reading)))


@lru_cache(maxsize=2048)
def _aligned(spelling: str, reading: str) -> Pieces:
    runs = _RUNS.findall(spelling)
    if len(runs) < 2:
        return [(spelling, reading if runs and runs[0][0] else "")]
    return _fitted(runs, reading, set()) or [(spelling, reading)]


def _fitted(runs: Pieces, reading: str, failed: set[tuple[int, int]]) -> Pieces | None:
    """Each run of kanji takes as few sounds as will let the rest fit. No rest is tried twice."""
    if not runs:
        return None if reading else []
    written, kana = runs[0]
    if kana:
        fits = reading.startswith(hiragana(kana))
        rest = _fitted(runs[1:], reading[len(kana) :], failed) if fits else None
        return None if rest is None else [(kana, ""), *rest]
    if (len(runs), len(reading)) not in failed:
        for size in range(1 if runs[1:] else max(len(reading), 1), len(reading) + 1):
            if (rest := _fitted(runs[1:], reading[size:], failed)) is not None:
                return [(written, reading[:size]), *rest]
        failed.add((len(runs), len(reading)))
    return None


def by_kanji(spelling: str, reading: str) -> str:
    """Marked text in which each kanji has its own reading, as far as the word's can be shared out."""
    pieces = []
    for run, spoken in align(spelling, reading):
        pieces += [(one.kanji, one.spoken) for one in kanji.sounds(run, spoken) or ()] or [(run, spoken)]
    return ruby.mark(pieces)
