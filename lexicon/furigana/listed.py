"""How JMdict reads a spelling. This is the installed JMdict, so an update never changes furigana."""

import re
import sqlite3
import threading
from functools import lru_cache
from typing import NamedTuple

from lexicon.dictionary import jmdict, tables
from lexicon.script import KANJI, hiragana

_QUERY = """
SELECT Kana.text, idseq,
    EXISTS (SELECT 1 FROM KNP WHERE kid = Kana.ID) AND EXISTS (SELECT 1 FROM KJP WHERE kid = Kanji.ID),
    EXISTS (SELECT 1 FROM misc WHERE sid = Sense.ID AND text LIKE 'word usually written using kana%'),
    EXISTS (SELECT 1 FROM misc WHERE sid = Sense.ID AND text IN ('archaism', 'obsolete term', 'obscure term'))
FROM Kanji JOIN Kana USING (idseq) JOIN Sense USING (idseq)
WHERE Kanji.text = ? AND NOT nokanji
    AND Sense.ID = (SELECT min(ID) FROM Sense AS other WHERE other.idseq = Kanji.idseq)
    AND (NOT EXISTS (SELECT 1 FROM KNR WHERE kid = Kana.ID)
        OR EXISTS (SELECT 1 FROM KNR WHERE kid = Kana.ID AND text = Kanji.text))
ORDER BY idseq, Kana.ID
"""
_ENDING = re.compile(f"[^{KANJI}]+$")
_local = threading.local()


class Listed(NamedTuple):
    reading: str
    entry: int
    common: bool
    usually_kana: bool
    old: bool


def _database() -> sqlite3.Connection:
    if not hasattr(_local, "database"):
        _local.database = jmdict.connect()
    return _local.database


def has_spelling_from(start: str) -> bool:
    return tables.has_prefix(_database(), "Kanji", "text", start)


@lru_cache(maxsize=2**13)
def readings(spelling: str) -> tuple[Listed, ...]:
    """The likeliest first."""
    found = (Listed(hiragana(kana), *rest) for kana, *rest in _database().execute(_QUERY, [spelling]))
    return tuple(sorted(found, key=lambda listed: (not listed.common, listed.old, listed.usually_kana)))


def inflected(word: str, lemma: str) -> list[Listed]:
    """The readings of the dictionary form, each with the word's own ending."""
    if word == lemma:
        return list(readings(word))
    # 得る is うる only uninflected, and the kanji of 来る changes its sound.
    known = [
        each for each in readings(lemma) if not (lemma.endswith("得る") and each.reading.endswith("うる"))
    ]
    if not known or lemma.endswith("来る"):
        return []
    stem, own_stem = (_ENDING.sub("", text) for text in (lemma, word))
    old, new = lemma.removeprefix(stem), word.removeprefix(own_stem)
    return [
        each._replace(reading=each.reading.removesuffix(hiragana(old)) + hiragana(new))
        for each in known
        if stem == own_stem and each.reading.endswith(hiragana(old))
    ]
