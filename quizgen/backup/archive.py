"""A backup is a zip file: a manifest, the database as an SQLite file, and the data folder's lasting files."""

import json
import os
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

import quizgen
from jobs import disk
from jobs.errors import UserError
from jobs.progress import Progress
from quizgen.backup import rows

FORMAT = 1
MANIFEST = "quizgen-backup.json"
DATABASE = "database.sqlite3"
FILES = "files"
LASTING = ("corpora", "models", "concepts", "secret-key")
TRIES = 3
CHUNK_BYTES = 2**20


def write(file: Path, progress: Progress) -> None:
    """The file appears only when it is whole, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=f".{file.name[:40]}-") as folder:
        draft = Path(folder) / "draft"
        for _ in range(TRIES):
            try:
                _write_once(draft, progress)
            except FileNotFoundError:
                progress.log("A model or a corpus was deleted meanwhile. Starting again.")
                continue
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.chmod(0o600)
            draft.replace(file)
            return
    raise UserError("Models or corpora kept being deleted during the backup. Try again.")


def _write_once(file: Path, progress: Progress) -> None:
    database = progress.workdir / DATABASE
    database.unlink(missing_ok=True)
    progress.phase("Copying the database")
    # Files come before their rows and go after them, so the two listings cover every row of the copy.
    before = lasting_files()
    rows.save(database)
    files = sorted(before | lasting_files())
    progress.phase("Copying the files", sum(path.stat().st_size for path in files))
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        about = {"format": FORMAT, "version": quizgen.VERSION, "created": timezone.now().isoformat()}
        archive.writestr(MANIFEST, json.dumps(about))
        archive.write(database, DATABASE, zipfile.ZIP_DEFLATED)
        for path in files:
            archive.write(path, Path(FILES) / path.relative_to(settings.DATA_DIR))
            progress.advance(path.stat().st_size)


def lasting_files() -> set[Path]:
    tops = [settings.DATA_DIR / name for name in LASTING]
    return {path for top in tops for path in [top, *top.rglob("*")] if path.is_file()}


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
