"""A backup is a zip file: a manifest, the database as an SQLite file, and the data folder's lasting files."""

import json
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

import quizgen
from common import disk
from common.errors import UserError
from common.progress import Progress
from quizgen.backup import snapshot

FORMAT = 1
MANIFEST = "quizgen-backup.json"
DATABASE = "database.sqlite3"
FILES = "files"
CHUNK_BYTES = 2**20


def write(file: Path, database: Path, files: set[Path], progress: Progress) -> None:
    """Reads it all back, so that a failing disk is found now and not on the day of need."""
    progress.phase("Copying the files", sum(path.stat().st_size for path in files))
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        about = {"format": FORMAT, "version": quizgen.VERSION, "created": timezone.now().isoformat()}
        archive.writestr(MANIFEST, json.dumps(about))
        archive.write(database, DATABASE, zipfile.ZIP_DEFLATED)
        for path in sorted(files):
            archive.write(path, Path(FILES) / path.relative_to(settings.DATA_DIR))
            progress.advance(path.stat().st_size)
    progress.phase("Checking the backup")
    with zipfile.ZipFile(file) as archive:
        if archive.testzip():
            raise UserError("The backup did not read back as it was written. Try another disk.")


def unpack(file: Path, folder: Path, progress: Progress) -> dict[str, Any]:
    """Checks every member on the way, and returns the manifest."""
    try:
        with zipfile.ZipFile(file) as archive:
            with archive.open(MANIFEST) as manifest:
                about = json.loads(manifest.read(CHUNK_BYTES))
            if about["format"] > FORMAT:
                raise UserError("%(file)s comes from a newer release. Upgrade quizgen first.", file=str(file))
            members = [archive.getinfo(DATABASE)]
            members += [member for member in archive.infolist() if member.filename.startswith(f"{FILES}/")]
            total = sum(member.file_size for member in members)
            disk.require(total)
            progress.phase("Unpacking", total)
            for member in members:
                if ".." in Path(member.filename).parts:
                    raise zipfile.BadZipFile
                archive.extract(member, folder)
                progress.advance(member.file_size)
        # An empty file is a valid database to SQLite, and would migrate into an empty school.
        with closing(sqlite3.connect(folder / DATABASE)) as database:
            database.execute("SELECT * FROM django_migrations")
        if snapshot.is_damaged(folder / DATABASE):
            raise sqlite3.DatabaseError
        return about
    except (
        zipfile.BadZipFile,
        sqlite3.DatabaseError,
        zlib.error,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise UserError(
            "%(file)s is not a quizgen backup, or is damaged. Use a file written by `quizgen backup`.",
            file=str(file),
        ) from error
