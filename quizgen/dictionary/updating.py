"""The work of bringing JMdict up to date. Its last step, a rename, is the only one that changes anything."""

import gzip
import os
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import reverse

from common import disk, download
from common.errors import UserError
from common.progress import Progress
from lexicon.dictionary import editions, edrdg, store
from lexicon.dictionary.editions import Edition

# The installed JMdict has 191,541, and it grows every year.
MIN_ENTRIES = 180_000
ROOM_BYTES = 200 * 2**20


def update(progress: Progress, file: str = "") -> dict[str, Any]:
    """From EDRDG's site unless a file is given."""
    source = Path(file) if file else _download(progress)
    with disk.lock(settings.DATA_DIR / "locks" / "dictionary"):
        old = editions.in_use(settings.DATA_DIR)
        _check_date(source, old)
        entries = _count_entries(source, progress)
        disk.require(ROOM_BYTES)
        progress.phase("Preparing the dictionary")
        checked = progress.workdir / "checked.gz"
        _pack(source, checked, progress)
        new = Edition.of(checked)
        # Built before the change, so that no request to a running server waits for it.
        store.prepare_edition(settings.CACHE_DIR, new)
        progress.advance(0)  # the last chance to cancel
        target = editions.location(settings.DATA_DIR)
        target.parent.mkdir(exist_ok=True)
        checked.replace(target)
    return {"date": new.created.isoformat(), "entries": entries, "url": reverse("dictionary:page")}


def _download(progress: Progress) -> Path:
    return download.fetch(settings.JMDICT_URL, progress.workdir / "JMdict_e.gz", progress)


def _check_date(source: Path, old: Edition) -> None:
    created = edrdg.created(source)
    if created < old.created:
        raise UserError(
            "%(file)s is of %(date)s, and the dictionary in use is of %(current)s. Give a newer file.",
            file=source.name,
            date=created.isoformat(),
            current=old.created.isoformat(),
        )
    # Such a file would make every true one look too old.
    if created > date.today() + timedelta(days=2):
        raise UserError(
            "%(file)s is dated %(date)s, which is in the future. Check the file and this computer’s clock.",
            file=source.name,
            date=created.isoformat(),
        )


def _count_entries(source: Path, progress: Progress) -> int:
    progress.phase("Checking the file")
    entries = 0
    for _ in edrdg.records(source):
        entries += 1
        progress.advance()
    if entries < MIN_ENTRIES:
        raise UserError(
            "%(file)s has only %(count)s entries in English, so it is not all of JMdict. Give JMdict_e.gz.",
            file=source.name,
            count=entries,
        )
    return entries


def _pack(source: Path, target: Path, progress: Progress) -> None:
    with target.open("wb") as file:
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6) as packed:
            for chunk in edrdg.chunks(source):
                packed.write(chunk)
                progress.advance(0)
        file.flush()
        os.fsync(file.fileno())
