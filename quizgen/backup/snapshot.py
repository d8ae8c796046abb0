"""One moment's state of the live database, as an SQLite file that has been checked."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from common import disk
from common.errors import DamagedDatabase, is_damage
from quizgen.backup import rows


def live_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def take(file: Path) -> None:
    """Whoever else is writing, and whichever release made the tables. Nothing is written to the live one."""
    file.unlink(missing_ok=True)
    file.touch(mode=0o600)
    if live := live_file():
        _copy_sqlite(live, file)
    else:
        rows.save(file)
    if is_damaged(file):
        raise DamagedDatabase


def _copy_sqlite(live: Path, file: Path) -> None:
    try:
        try:
            _copy_pages(live, file, "NORMAL")
        except sqlite3.OperationalError as error:
            if not disk.is_full(error):
                raise
            # The first reader makes an index file, which one that keeps all others out can do without.
            _copy_pages(live, file, "EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise DamagedDatabase from error
        raise


def _copy_pages(live: Path, file: Path, locking: str) -> None:
    with closing(sqlite3.connect(live, timeout=30)) as source, closing(sqlite3.connect(file)) as copy:
        source.execute(f"PRAGMA locking_mode={locking}")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def is_damaged(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=30)) as database:
            sound = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            return not sound or bool(database.execute("PRAGMA foreign_key_check").fetchone())
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return True
        raise
