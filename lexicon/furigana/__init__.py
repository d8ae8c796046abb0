"""Readings for the kanji in a text, in the notation of `lexicon.ruby`."""

from lexicon.furigana.alignment import align, by_kanji
from lexicon.furigana.doubting import Doubt, corrected, doubts
from lexicon.furigana.reading import annotate, pieces, reading_of

__all__ = ["Doubt", "align", "annotate", "by_kanji", "corrected", "doubts", "pieces", "reading_of"]
