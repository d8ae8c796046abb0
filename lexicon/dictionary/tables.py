"""Tables of JSON values in one indexed file, which processes share and read a value at a time."""

import json
import sqlite3
import threading
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any


def write(path: Path, tables: Mapping[str, Mapping[Any, Any]]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
    with closing(sqlite3.connect(path)) as database, database:
        for name, rows in tables.items():
            database.execute(f"CREATE TABLE {name} (key PRIMARY KEY, value) WITHOUT ROWID")
            database.executemany(
                f"INSERT INTO {name} VALUES (?, ?)", ((k, encode(rows[k])) for k in sorted(rows))
            )


def connect(path: Path) -> sqlite3.Connection:
    """To a file that never changes. The system keeps its pages for all processes, so SQLite keeps few."""
    database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)
    database.execute("PRAGMA cache_size = -512")
    return database


def has_prefix(database: sqlite3.Connection, table: str, column: str, prefix: str) -> bool:
    query = f"SELECT 1 FROM {table} WHERE {column} BETWEEN ? AND ? LIMIT 1"
    return bool(database.execute(query, (prefix, prefix + "\U0010ffff")).fetchone())


class Tables:
    def __init__(self, path: Path) -> None:
        self._database = connect(path)
        self._lock = threading.Lock()

    def has_key_from(self, table: str, start: str) -> bool:
        with self._lock:
            return has_prefix(self._database, table, "key", start)

    def get(self, table: str, key: str | int) -> Any:
        """None if it has no such key."""
        with self._lock:
            row = self._database.execute(f"SELECT value FROM {table} WHERE key = ?", (key,)).fetchone()
        return row and json.loads(row[0])
