"""The category tree that was last read from a dump's tables, for choosing what to import.

It can be read again at any time, so it is not in backups.
"""

from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.urls import reverse
from django.utils.http import urlencode

from common.errors import UserError
from common.progress import Progress
from corpora import store
from corpora.importing import pipeline


def latest() -> store.Store | None:
    folders = (settings.DATA_DIR / "outlines").glob("*")
    return next(map(store.opened, folders), None)


def required() -> store.Store:
    if (found := latest()) is None:
        raise UserError("No category tree has been read yet.")
    return found


def read(progress: Progress, files: list[str], back: dict[str, Any] | None = None) -> dict[str, Any]:
    """Of the files, only the tables are read. `back` is what the import form is to be filled in with."""
    built = pipeline.outline_alone(list(map(Path, files)), progress.workdir / "outline", progress)
    counts = {"articles": len(built), "categories": len(built.graph)}
    home = settings.DATA_DIR / "outlines"
    home.mkdir(exist_ok=True)
    for older in home.iterdir():
        older.rename(progress.workdir / older.name)
    built.folder.rename(home / uuid4().hex)
    return counts | {"url": f"{reverse('corpora:import')}?{urlencode(back or {}, doseq=True)}"}
