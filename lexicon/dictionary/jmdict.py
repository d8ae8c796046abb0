"""JMdict and KANJIDIC, from the database that the `jamdict-data` package installs."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import jamdict_data

from lexicon.dictionary.words import Entry, Sense
from lexicon.script import hiragana, kanji_in

# The database spells its tags out. The first prefix that matches gives the code.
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
    "archaism": "arch",
    "obscure": "arch",
    "obsolete": "arch",
    "historical": "arch",
    "dated": "arch",
    "poetical": "formal",
    "literary": "formal",
    "onomatopoeic": "on-mim",
    "colloquialism": "col",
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


def _connect() -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{Path(jamdict_data.JAMDICT_DB_PATH).as_uri()}?immutable=1", uri=True))


def _grouped(database: sqlite3.Connection, query: str) -> dict[int, list[Any]]:
    groups = defaultdict(list)
    for owner, *values in database.execute(query):
        groups[owner].append(values[0] if len(values) == 1 else values)
    return groups


def joyo_kanji() -> set[str]:
    with _connect() as database:
        rows = database.execute("SELECT literal FROM character WHERE CAST(grade AS INT) BETWEEN 1 AND 8")
        return {literal for (literal,) in rows}


def kanji_readings() -> dict[str, list[str]]:
    """Of the jōyō kanji: in hiragana, without okurigana."""
    query = """SELECT literal, value FROM character JOIN rm_group ON cid = character.ID
        JOIN reading ON gid = rm_group.ID
        WHERE r_type IN ('ja_on', 'ja_kun') AND CAST(grade AS INT) BETWEEN 1 AND 8"""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    with _connect() as database:
        for kanji, reading in database.execute(query):
            found[kanji][hiragana(reading.split(".")[0].strip("-"))] = None
    return {kanji: list(readings) for kanji, readings in found.items()}


def read() -> Iterator[Entry]:
    """Every entry, with its senses that apply to its usual spelling and reading."""
    joyo = joyo_kanji()
    with _connect() as database:
        kanji = _grouped(database, "SELECT idseq, ID, text FROM Kanji ORDER BY ID")
        kana = _grouped(database, "SELECT idseq, ID, text, nokanji FROM Kana ORDER BY ID")
        kanji_lists = _grouped(database, "SELECT kid, text FROM KJP")
        kana_lists = _grouped(database, "SELECT kid, text FROM KNP")
        senses = _grouped(database, "SELECT idseq, ID FROM Sense ORDER BY ID")
        parts = {
            table: _grouped(database, f"SELECT sid, text FROM {table} ORDER BY rowid")
            for table in ("pos", "misc", "SenseGloss", "SenseInfo", "xref", "antonym", "stagk", "stagr")
        }
        technical = {sense for (sense,) in database.execute("SELECT sid FROM field")}
    codes = {
        name: next((code for prefix, code in _TAGS.items() if name.startswith(prefix)), "other")
        for name in {name for table in ("pos", "misc") for names in parts[table].values() for name in names}
    }

    def sense(number: int) -> Sense:
        tags = [codes[name] for name in parts["pos"].get(number, []) + parts["misc"].get(number, [])]
        return Sense(
            tags=(*tags, "field") if number in technical else tuple(tags),
            glosses=tuple(parts["SenseGloss"].get(number, ())),
            note="; ".join(parts["SenseInfo"].get(number, ())),
            see_also=tuple(text.split("・")[0] for text in parts["xref"].get(number, ())),
            antonyms=tuple(text.split("・")[0] for text in parts["antonym"].get(number, ())),
        )

    for number, readings in kana.items():
        spellings = kanji.get(number, [])
        reading = readings[0][1]
        written = spellings[0][1] if spellings else reading
        applying = [
            found
            for found in senses[number]
            if written in parts["stagk"].get(found, [written])
            and reading in parts["stagr"].get(found, [reading])
        ]
        own = tuple(map(sense, applying or senses[number]))
        listed = [(text, kanji_lists[kanji_id]) for kanji_id, text in spellings if kanji_id in kanji_lists]
        lists = {*(listed[0][1] if listed else ()), *kana_lists.get(readings[0][0], ())}
        if listed and kanji_in(listed[0][0]) == kanji_in(written):
            written = listed[0][0]
        if "uk" in own[0].tags or not kanji_in(written) <= joyo or not (kanji_in(written) or listed):
            katakana = [text for kana_id, text, bare in readings if bare and kana_id in kana_lists]
            in_katakana = katakana and "uk" in own[0].tags and readings[0][0] not in kana_lists
            written = katakana[0] if in_katakana else reading
        yield Entry(
            id=number,
            spelling=written,
            reading=reading,
            forms=tuple(form[1] for form in spellings + readings),
            senses=own,
            commonness=bool(lists) + ("ichi1" in lists) + bool(lists & {"news1", "spec1", "gai1"}),
        )
