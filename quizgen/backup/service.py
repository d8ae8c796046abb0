"""The work behind `backup` and `restore`."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings

from common.errors import UserError
from common.progress import Progress
from quizgen import installation, upgrading
from quizgen.backup import archive, contents, drafts, rows, snapshot, switching

TRIES = 3


def back_up(progress: Progress, file: Path, replace: bool) -> dict[str, Any]:
    """Needs no room on the data folder's disk, which may be why it is wanted."""
    _check_target(file, replace)
    if not installation.exists():
        raise _nothing_here()
    with installation.unchanged_by_restores(), drafts.drafting(file) as draft:
        database = draft.with_name(archive.DATABASE)
        _write_whole(draft, database, progress)
        if file.exists() and not contents.has_rows(database):
            raise _nothing_here()
        counts = contents.counts(database)
    return {"file": str(file), "bytes": file.stat().st_size, **counts}


def _check_target(file: Path, replace: bool) -> None:
    if file.is_dir() or not file.parent.is_dir():
        raise UserError("%(file)s cannot be written. Name a file in a folder that exists.", file=str(file))
    live = [snapshot.live_file(), *(settings.DATA_DIR / name for name in contents.LASTING)]
    if any(path and file.resolve().is_relative_to(path.resolve()) for path in live):
        raise UserError("%(file)s is among the data to be saved. Choose another place.", file=str(file))
    if file.exists() and not replace:
        raise UserError("%(file)s exists. Choose another name, or add --replace.", file=str(file))


def _nothing_here() -> UserError:
    return UserError(
        "%(folder)s holds no data, so nothing was written. Check QUIZGEN_DATA_DIR and DATABASE_URL.",
        folder=str(settings.DATA_DIR),
    )


def _write_whole(draft: Path, database: Path, progress: Progress) -> None:
    """Starts again if a model or a corpus is deleted meanwhile."""
    broken: list[str] = []
    for _ in range(TRIES):
        progress.phase("Copying the database")
        snapshot.take(database)
        # Files come before their rows and go after them, so any that the copy needs are there by now.
        files = contents.lasting_files()
        if broken := list(contents.broken(database, settings.DATA_DIR)):
            continue
        try:
            return archive.write(draft, database, files, progress)
        except FileNotFoundError:
            progress.log("A model or a corpus was deleted meanwhile. Starting again.")
    if broken:
        raise UserError(
            "Nothing was written, because the files of %(names)s are missing or damaged in %(folder)s. "
            "Check QUIZGEN_DATA_DIR, restore an earlier backup, or delete them in the app.",
            names=", ".join(broken),
            folder=str(settings.DATA_DIR),
        )
    raise UserError("Models or corpora kept being deleted during the backup. Try again.")


def restore(progress: Progress, file: str, replace: bool) -> dict[str, Any]:
    staged, current = progress.workdir / "restored", progress.workdir / "current.sqlite3"
    with installation.stopped():
        switching.finish_if_interrupted()
        damaged = not _copy_if_sound(current)
        occupied = damaged or not contents.is_empty(current)
        if occupied and not replace:
            raise UserError(
                "This installation already holds data. Add --replace to back it up and then overwrite it."
            )
        shutil.rmtree(staged, ignore_errors=True)
        about = archive.unpack(Path(file), staged, progress)
        rows.migrate(staged / archive.DATABASE)
        for name in contents.broken(staged / archive.DATABASE, staged / archive.FILES):
            progress.log(f"The backup lacks the files of {name}. Delete it in the app, and make it again.")
        counts = contents.counts(staged / archive.DATABASE)
        saved = _save_previous(current, progress) if occupied and not damaged else None
        progress.phase("Restoring")
        previous = switching.begin(staged, over_damage=damaged) or saved
    return {"made": about.get("created"), **counts} | ({"previous_data": str(previous)} if previous else {})


def _copy_if_sound(copy: Path) -> bool:
    live = snapshot.live_file()
    if live and live.exists() and snapshot.is_damaged(live):
        return False
    upgrading.migrate()
    snapshot.take(copy)
    return True


def _save_previous(database: Path, progress: Progress) -> Path:
    """With whatever files there are: their loss may be the reason for the restore."""
    file = upgrading.backup_path("before-restore", ".zip")
    with drafts.drafting(file) as draft:
        archive.write(draft, database, contents.lasting_files(), progress)
    progress.log(f"What was here is saved in {file}")
    return file
