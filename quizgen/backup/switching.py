"""Puts a checked backup in place of the live data.

Renaming its folder to `restoring` decides it. Each step after that can be done again, so if the process
dies, the next command finishes the restore before it does anything else.
"""

import shutil
import sys
from pathlib import Path

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction
from django.utils import timezone

from common.errors import UserError
from embeddings import starter
from jobs.models import Job, Shard, Status, Worker
from quizgen import environment, upgrading
from quizgen.backup import archive, contents, rows, snapshot

DAMAGED = "damaged"
MOVED_OUT = "moved-out"


def _folder() -> Path:
    return settings.DATA_DIR / "restoring"


def begin(staged: Path, over_damage: bool) -> Path | None:
    """Returns where damaged data, which no backup can hold, has been put."""
    if over_damage:
        (staged / DAMAGED).touch()
    staged.rename(_folder())
    return _finish()


def finish_if_interrupted() -> None:
    if _folder().exists():
        print("Finishing a restore that was interrupted.", file=sys.stderr)
        _finish()


def _finish() -> Path | None:
    staged, old = _folder(), _folder() / "old"
    old.mkdir(mode=0o700, exist_ok=True)
    over_damage = (staged / DAMAGED).exists()
    if not (staged / MOVED_OUT).exists():
        if over_damage:
            _move_database_out(old)
        upgrading.migrate()
        _load_rows(staged)
        for name in contents.LASTING:
            if (settings.DATA_DIR / name).is_dir():
                shutil.move(settings.DATA_DIR / name, old / name)
        (staged / MOVED_OUT).touch()
    _move_files_in(staged / archive.FILES)
    kept = upgrading.backup_path("damaged", "") if over_damage and any(old.iterdir()) else None
    if kept:
        old.rename(kept)
    _discard()
    return kept


def _move_database_out(old: Path) -> None:
    live = snapshot.live_file()
    # The database goes last, so once it is there, a live one is the new one.
    if live and not (old / live.name).exists():
        connection.close()
        for name in (f"{live.name}-wal", f"{live.name}-shm", live.name):
            if live.with_name(name).exists():
                shutil.move(live.with_name(name), old / name)


def _load_rows(staged: Path) -> None:
    try:
        with transaction.atomic():
            rows.load(staged / archive.DATABASE)
            # The jobs' unfinished work is not in a backup.
            Shard.objects.all().delete()
            Worker.objects.all().delete()
            Job.objects.active().update(status=Status.CANCELLED, finished=timezone.now())
            starter.install()
    except (DataError, IntegrityError) as error:
        if any((staged / "old").iterdir()):
            (staged / "old").rename(upgrading.backup_path("damaged", ""))
        _discard()
        raise UserError(
            "The database refused the backup's rows, and nothing was changed: %(cause)s", cause=str(error)
        ) from error


def _move_files_in(files: Path) -> None:
    for name in contents.LASTING:
        if (new := files / name).exists():
            new.chmod(0o700 if new.is_dir() else 0o600)
            new.replace(settings.DATA_DIR / name)
    settings.SECRET_KEY = environment.secret_key("QUIZGEN_SECRET_KEY", settings.DATA_DIR / "secret-key")


def _discard() -> None:
    """Renamed first, because half of the folder would look like a restore to finish."""
    spent = settings.DATA_DIR / "work" / "restored"
    shutil.rmtree(spent, ignore_errors=True)
    spent.parent.mkdir(exist_ok=True)
    _folder().rename(spent)
    shutil.rmtree(spent, ignore_errors=True)
