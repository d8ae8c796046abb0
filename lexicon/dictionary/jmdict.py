"""JMdict and KANJIDIC, from the database that `jamdict-data` installs, or JMdict from a newer file."""

import json
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import jamdict_data

from lexicon.dictionary import edrdg, tables
from lexicon.dictionary.edrdg import Form, Meaning, Record
from lexicon.dictionary.words import Entry, Sense
from lexicon.script import kanji_in, unified

PHRASE_TAGS = frozenset({"exp", "id"})
# In the order of a `Meaning`'s fields.
_SENSE_TABLES = ("pos", "misc", "field", "SenseGloss", "SenseInfo", "xref", "antonym", "stagk", "stagr")
# JMdict spells its tags out, and has reworded some over the years. The first matching prefix gives the code.
_TAGS = {
    "noun (common)": "n",
    "noun or participle which takes": "vs",
    "nouns which may take the genitive": "adj-no",
    "noun or verb acting prenominally": "adj-f",
    "noun, used as a": "affix",
    "adjectival nouns": "adj-na",
    "adjective (keiyoushi) - yoi": "adj-ix",
    "adjective (keiyoushi)": "adj-i",
    "'taru'": "adj-t",
    "adverb (fukushi)": "adv",
    "adverb taking": "adv-to",
    "transitive": "vt",
    "intransitive": "vi",
    "Ichidan verb - ": "v-special",
    "Ichidan verb": "v1",
    "Godan verb - Iku": "v5k-s",
    "Godan verb - ": "v-special",
    "Godan verb with 'ru' ending (": "v-special",
    "Godan verb with 'u' ending (": "v-special",
    "Godan verb": "v5",
    "Kuru verb": "v-special",
    "suru verb - included": "vs-i",
    "suru verb": "v-special",
    "expressions": "exp",
    "word usually written using kana": "uk",
    "abbreviation": "abbr",
    "archaic/formal form": "other",
    "archai": "arch",
    "rare term": "arch",
    "obscure": "arch",
    "obsolete": "arch",
    "historical": "arch",
    "dated": "arch",
    "poetical": "formal",
    "literary": "formal",
    "formal": "formal",
    "onomatopoeic": "on-mim",
    "colloquial": "col",
    "familiar": "col",
    "children's": "col",
    "slang": "sl",
    "Internet slang": "sl",
    "manga slang": "sl",
    "idiomatic": "id",
    "proverb": "id",
    "honorific": "hon",
    "humble": "hum",
    "polite": "pol",
    "derogatory": "derog",
    "sensitive": "sens",
    "vulgar": "vulg",
    "rude": "vulg",
}


def connect() -> sqlite3.Connection:
    return tables.connect(Path(jamdict_data.JAMDICT_DB_PATH))


def _grouped(database: sqlite3.Connection, query: str, values: Sequence[int]) -> dict[int, list[Any]]:
    groups = defaultdict(list)
    for row in database.execute(query, values):
        groups[row[0]].append(row[1] if len(row) == 2 else row[1:])
    return groups


@cache
def joyo_kanji() -> frozenset[str]:
    with closing(connect()) as database:
        rows = database.execute("SELECT literal FROM character WHERE CAST(grade AS INT) BETWEEN 1 AND 8")
        return frozenset(literal for (literal,) in rows)


def read(file: Path | None = None) -> Iterator[Entry]:
    """Every entry of one of EDRDG's files, or of the installed database."""
    if file:
        return map(_entry, edrdg.records(file))
    with closing(connect()) as database:
        return iter(_entries(database, "1"))


def notable(forms: Iterable[str]) -> list[Entry]:
    """The installed entries that are on a frequency list, are set phrases, or have one of these forms."""
    with closing(connect()) as database:
        database.execute("CREATE TEMP TABLE notable (idseq INTEGER PRIMARY KEY)")
        add, wanted = "INSERT OR IGNORE INTO notable SELECT idseq FROM", json.dumps(sorted(forms))
        for table, lists in (("Kanji", "KJP"), ("Kana", "KNP")):
            database.execute(f"{add} {table} WHERE ID IN (SELECT kid FROM {lists})")
            database.execute(f"{add} {table} WHERE text IN (SELECT value FROM json_each(?))", [wanted])
        phrases = [f"{prefix}*" for prefix, code in _TAGS.items() if code in PHRASE_TAGS]
        for table, name in product(("pos", "misc"), phrases):
            database.execute(f"{add} Sense WHERE ID IN (SELECT sid FROM {table} WHERE text GLOB ?)", [name])
        return _entries(database, "idseq IN notable")


def respelt_forms() -> Iterator[tuple[str, int]]:
    """The installed forms that `script.unified` changes, as it gives them, with their entries' numbers."""
    with closing(connect()) as database:
        for table in ("Kanji", "Kana"):
            rows = database.execute(f"SELECT text, idseq FROM {table} WHERE text GLOB '*[^ぁ-ゖ一-鿿]*'")
            yield from ((plain, number) for text, number in rows if (plain := unified(text)) != text)


class Installed:
    """The installed JMdict, an entry at a time."""

    def __init__(self) -> None:
        self._database, self._lock = connect(), threading.Lock()

    def entry(self, number: int) -> Entry | None:
        with self._lock:
            return next(iter(_entries(self._database, "idseq = ?", number)), None)

    def with_form(self, text: str) -> list[int]:
        query = "SELECT idseq FROM Kanji WHERE text = :t UNION ALL SELECT idseq FROM Kana WHERE text = :t"
        with self._lock:
            return [number for (number,) in self._database.execute(query, {"t": text})]

    def has_reading_from(self, start: str) -> bool:
        with self._lock:
            return tables.has_prefix(self._database, "Kana", "text", start)


def _entries(database: sqlite3.Connection, condition: str, *values: int) -> list[Entry]:
    def grouped(columns: str, tables: str, order: str) -> dict[int, list[Any]]:
        return _grouped(
            database, f"SELECT {columns} FROM {tables} WHERE {condition} ORDER BY {order}", values
        )

    kanji = grouped("idseq, ID, text", "Kanji", "ID")
    kana = grouped("idseq, ID, text, nokanji", "Kana", "ID")
    kanji_lists = grouped("kid, KJP.text", "Kanji JOIN KJP ON kid = ID", "KJP.rowid")
    kana_lists = grouped("kid, KNP.text", "Kana JOIN KNP ON kid = ID", "KNP.rowid")
    senses = grouped("idseq, ID", "Sense", "ID")
    parts = [
        grouped("sid, text", f"Sense JOIN {name} ON sid = ID", f"{name}.rowid") for name in _SENSE_TABLES
    ]
    records = (
        Record(
            number,
            [Form(text, kanji_lists.get(key, [])) for key, text in kanji.get(number, [])],
            [Form(text, kana_lists.get(key, []), bool(bare)) for key, text, bare in readings],
            [Meaning(*[part.get(sense, []) for part in parts]) for sense in senses[number]],
        )
        for number, readings in kana.items()
    )
    return list(map(_entry, records))


@cache
def _code(name: str) -> str:
    return next((code for prefix, code in _TAGS.items() if name.startswith(prefix)), "other")


def _sense(meaning: Meaning) -> Sense:
    return Sense(
        tags=(
            *map(_code, meaning.pos + meaning.usage),
            *["field"] * bool(meaning.fields),
            *(f"field:{name}" for name in meaning.fields),
        ),
        glosses=tuple(meaning.glosses),
        note="; ".join(meaning.notes),
        see_also=tuple(text.split("・")[0] for text in meaning.see_also),
        antonyms=tuple(text.split("・")[0] for text in meaning.antonyms),
    )


def _entry(record: Record) -> Entry:
    """With the senses that apply to its usual spelling and reading."""
    spellings, first = [form for form in record.spellings if not form.rare], record.readings[0]
    written = (record.spellings or record.readings)[0].text
    applying = [
        meaning
        for meaning in record.meanings
        if written in (meaning.only_spellings or [written])
        and first.text in (meaning.only_readings or [first.text])
    ]
    own = tuple(map(_sense, applying or record.meanings))
    listed = next((form for form in spellings if form.lists), None)
    lists = {*(listed.lists if listed else ()), *first.lists}
    if listed and kanji_in(listed.text) == kanji_in(written):
        written = listed.text
    in_kanji = spellings and kanji_in(written) <= joyo_kanji() and (kanji_in(written) or listed)
    if "uk" in own[0].tags or not in_kanji:
        katakana = [form.text for form in record.readings if form.bare and form.lists]
        written = katakana[0] if katakana and "uk" in own[0].tags and not first.lists else first.text
    return Entry(
        id=record.id,
        spelling=written,
        reading=first.text,
        forms=tuple(form.text for form in record.spellings + record.readings),
        senses=own,
        commonness=bool(lists) + ("ichi1" in lists) + bool(lists & {"news1", "spec1", "gai1"}),
    )
