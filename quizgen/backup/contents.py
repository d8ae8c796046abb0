"""What a copy of the database holds, and whether its files are there. The copy may be of any release."""

import gzip
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
from django.apps import apps
from django.conf import settings

from common import disk
from corpora.models import Corpus
from embeddings.concepts import dictionary
from embeddings.field import record
from embeddings.models import VectorModel
from embeddings.store import Vectors
from lexicon.dictionary import editions
from quizgen.accounts.models import Failure, User

LASTING = ("corpora", "models", "concepts", "dictionary", "secret-key")
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, zlib.error)


def lasting_files() -> set[Path]:
    tops = [settings.DATA_DIR / name for name in LASTING]
    return {path for top in tops for path in [top, *top.rglob("*")] if path.is_file()}


def _select(database: Path, columns: str, table: str) -> list[Any]:
    with closing(sqlite3.connect(database)) as copy:
        exists = copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
        return copy.execute(f'SELECT {columns} FROM "{table}"').fetchall() if exists else []


def _count(database: Path, table: str) -> int:
    return sum(count for (count,) in _select(database, "count(*)", table))


def counts(database: Path) -> dict[str, int]:
    tables = {"accounts": User._meta.db_table, "models": VectorModel._meta.db_table}
    return {name: _count(database, table) for name, table in tables.items()}


def is_empty(database: Path) -> bool:
    """Of anything that a person made, in the database or the data folder."""
    return not has_rows(database) and not lasting_files() - {settings.DATA_DIR / "secret-key"}


def has_rows(database: Path) -> bool:
    """A fresh database has the starter model, and may have had a worker."""
    ours = [
        app for app in apps.get_app_configs() if app.name.startswith(("quizgen", "embeddings", "corpora"))
    ]
    models = {model for app in ours for model in app.get_models()} - {VectorModel, Failure}
    has_own_model = _count(database, VectorModel._meta.db_table) > 1
    return has_own_model or any(_count(database, model._meta.db_table) for model in models)


def _is_readable(file: Path) -> bool:
    """A packed file has a checksum and an array a header. Text that a disk has blanked holds zeros."""
    try:
        if file.suffix == ".npy":
            np.load(file, "r")
            return True
        with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as stream:
            blocks = iter(partial(stream.read, 2**20), b"")
            return not any(file.suffix in (".txt", ".json") and b"\0" * 16 in block for block in blocks)
    except _UNREADABLE:
        return False


def broken(database: Path, root: Path) -> Iterator[str]:
    """The names of the corpora, models and dictionary whose files under `root` are missing or damaged."""

    def under_root(path: Path) -> Path:
        return root / path.relative_to(settings.DATA_DIR)

    for name, key, size in _select(database, "name, key, size", Corpus._meta.db_table):
        folder = under_root(Corpus(key=UUID(key)).folder)
        files = [file for file in folder.rglob("*") if file.is_file()]
        if sum(map(disk.size, files)) < size or not all(map(_is_readable, files)):
            yield name
    for name, origin, folder_name in _select(
        database, "name, origin, folder_name", VectorModel._meta.db_table
    ):
        model = VectorModel(origin=origin, folder_name=folder_name)
        try:
            if not model.is_bundled:
                Vectors.open(folder := under_root(model.folder))
                if (folder / record.FILE).exists():
                    record.Field.open(folder)
        except _UNREADABLE:
            yield name
    concepts = dictionary.location(root)
    if concepts.exists() and not _is_readable(concepts):
        yield "the concept dictionary"
    if editions.is_damaged(root):
        yield "the updated JMdict"
