"""All of JMdict, in an indexed file, for the words that are too rare to keep in memory."""

import json
import sqlite3
import threading
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from lexicon.dictionary.words import Entry
from lexicon.script import hiragana


def write(path: Path, entries: list[Entry], retired: list[Entry]) -> None:
    """A retired entry can be had by its id, but no spelling leads to it."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE entries (id INTEGER PRIMARY KEY, row TEXT)")
        database.execute("CREATE TABLE forms (form TEXT, id INTEGER, PRIMARY KEY (form, id)) WITHOUT ROWID")
        for entry in entries + retired:
            row = json.dumps(entry.row(), ensure_ascii=False, separators=(",", ":"))
            database.execute("INSERT INTO entries VALUES (?, ?)", (entry.id, row))
        forms = {(hiragana(form), entry.id) for entry in entries for form in entry.forms}
        database.executemany("INSERT INTO forms VALUES (?, ?)", sorted(forms))


class WholeDictionary:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(
            f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False
        )
        self._lock = threading.Lock()
        self.entry = lru_cache(maxsize=4096)(self._entry)

    def ids(self, form: str) -> list[int]:
        """Of the entries that can be written so, in either kind of kana."""
        with self._lock:
            rows = self._database.execute("SELECT id FROM forms WHERE form = ?", (hiragana(form),))
            return [number for (number,) in rows]

    def _entry(self, number: int) -> Entry | None:
        with self._lock:
            row = self._database.execute("SELECT row FROM entries WHERE id = ?", (number,)).fetchone()
        return Entry.from_row(json.loads(row[0])) if row else None
