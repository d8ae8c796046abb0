"""Readings for the kanji in a text, in the notation of `lexicon.ruby`."""

from lexicon.furigana.alignment import align, by_kanji
from lexicon.furigana.doubting import Doubt, corrected, doubts
from lexicon.furigana.reading import annotate, completed, completed_inside, pieces, reading_of
from lexicon.furigana.sure import only_sure

__all__ = [
    "Doubt",
    "align",
    "annotate",
    "by_kanji",
    "completed",
    "completed_inside",
    "corrected",
    "doubts",
    "only_sure",
    "pieces",
    "reading_of",
]
