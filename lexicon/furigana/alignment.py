"""Puts a word's reading over its kanji, and keeps okurigana out of the ruby."""

import re

from lexicon import kanji, ruby
from lexicon.script import KANJI, hiragana


def align(spelling: str, reading: str) -> list[tuple[str, str]]:
    """`取り消す`, `とりけす` gives 取/と, り, 消/け, す."""
    runs = re.findall(f"[{KANJI}]+|[^{KANJI}]+", spelling)
    is_kanji = [bool(re.match(f"[{KANJI}]", run)) for run in runs]
    if not any(is_kanji):
        return [(spelling, "")]
    pattern = "".join(
        "(.+?)" if k else f"({re.escape(hiragana(run))})" for run, k in zip(runs, is_kanji, strict=True)
    )
    match = re.fullmatch(pattern, hiragana(reading))
    if not match:
        return [(spelling, hiragana(reading))]
    return [(run, found if k else "") for run, found, k in zip(runs, match.groups(), is_kanji, strict=True)]


def by_kanji(spelling: str, reading: str) -> str:
    """Marked text in which each kanji has its own reading, as far as the word's can be shared out."""
    pieces = []
    for run, spoken in align(spelling, reading):
        pieces += [(one.kanji, one.spoken) for one in kanji.sounds(run, spoken) or ()] or [(run, spoken)]
    return ruby.mark(pieces)
