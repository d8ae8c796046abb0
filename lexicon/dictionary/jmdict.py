"""JMdict and KANJIDIC, from the database that `jamdict-data` installs, or JMdict from a newer file."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import jamdict_data

from lexicon.dictionary import edrdg
from lexicon.dictionary.edrdg import Form, Meaning, Record
from lexicon.dictionary.words import Entry, Sense
from lexicon.script import kanji_in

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
    return sqlite3.connect(f"{Path(jamdict_data.JAMDICT_DB_PATH).as_uri()}?immutable=1", uri=True)


def _grouped(database: sqlite3.Connection, query: str) -> dict[int, list[Any]]:
    groups = defaultdict(list)
    for owner, *values in database.execute(query):
        groups[owner].append(values[0] if len(values) == 1 else values)
    return groups


def joyo_kanji() -> set[str]:
    with closing(connect()) as database:
        rows = database.execute("SELECT literal FROM character WHERE CAST(grade AS INT) BETWEEN 1 AND 8")
        return {literal for (literal,) in rows}


def read(file: Path | None = None) -> Iterator[Entry]:
    """Every entry of one of EDRDG's files, or of the installed database."""
    joyo = joyo_kanji()
    return (_entry(record, joyo) for record in (edrdg.records(file) if file else _records()))


def _records() -> Iterator[Record]:
    with closing(connect()) as database:
        kanji = _grouped(database, "SELECT idseq, ID, text FROM Kanji ORDER BY ID")
        kana = _grouped(database, "SELECT idseq, ID, text, nokanji FROM Kana ORDER BY ID")
        kanji_lists = _grouped(database, "SELECT kid, text FROM KJP")
        kana_lists = _grouped(database, "SELECT kid, text FROM KNP")
        senses = _grouped(database, "SELECT idseq, ID FROM Sense ORDER BY ID")
        parts = [
            _grouped(database, f"SELECT sid, text FROM {table} ORDER BY rowid") for table in _SENSE_TABLES
        ]
    for number, readings in kana.items():
        yield Record(
            number,
            [Form(text, kanji_lists.get(key, [])) for key, text in kanji.get(number, [])],
            [Form(text, kana_lists.get(key, []), bool(bare)) for key, text, bare in readings],
            [Meaning(*(part.get(sense, []) for part in parts)) for sense in senses[number]],
        )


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


def _entry(record: Record, joyo: set[str]) -> Entry:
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
    in_kanji = spellings and kanji_in(written) <= joyo and (kanji_in(written) or listed)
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
