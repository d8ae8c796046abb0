"""The work behind `backup` and `restore`."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from embeddings import starter
from embeddings.models import VectorModel
from jobs.errors import UserError
from jobs.models import Job, Shard, Status, Worker
from jobs.progress import Progress
from quizgen import installation
from quizgen.accounts.models import Failure, User
from quizgen.backup import archive, rows


def back_up(progress: Progress, file: str, replace: bool) -> dict[str, Any]:
    path = Path(file)
    if path.is_dir() or not path.parent.is_dir():
        raise UserError("%(file)s cannot be written. Name a file in a folder that exists.", file=file)
    if path.exists() and not replace:
        raise UserError("%(file)s exists. Choose another name, or add --replace.", file=file)
    archive.write(path, progress)
    return {"file": file, "bytes": path.stat().st_size, **_counts()}


def _counts() -> dict[str, int]:
    return {"accounts": User.objects.count(), "models": VectorModel.objects.count()}


def restore(progress: Progress, file: str, replace: bool) -> dict[str, Any]:
    staged = progress.workdir / "restored"
    with installation.stopped():
        occupied = _holds_data()
        if occupied and not replace:
            raise UserError(
                "This installation already holds data. Add --replace to back it up and then overwrite it."
            )
        shutil.rmtree(staged, ignore_errors=True)
        about = archive.unpack(Path(file), staged, progress)
        rows.migrate(staged / archive.DATABASE)
        previous = installation.backup_path("before-restore", ".zip") if occupied else None
        if previous:
            archive.write(previous, progress)
            progress.log(f"What was here is saved in {previous}")
        progress.phase("Restoring")
        _install(staged)
    return {"made": about.get("created"), **_counts()} | (
        {"previous_data": str(previous)} if previous else {}
    )


def _holds_data() -> bool:
    """Anything that a person made. A fresh folder has the starter model, and may have had a worker."""
    ours = [
        app for app in apps.get_app_configs() if app.name.startswith(("quizgen", "embeddings", "corpora"))
    ]
    models = {model for app in ours for model in app.get_models()} - {VectorModel, Failure}
    has_files = bool(archive.lasting_files() - {settings.DATA_DIR / "secret-key"})
    return has_files or any(model._default_manager.exists() for model in models)


def _install(staged: Path) -> None:
    """The files move only once every row is in, and move back if the commit fails."""
    moves = []
    for name in archive.LASTING:
        live, new = settings.DATA_DIR / name, staged / archive.FILES / name
        moves += [(live, staged / f"old-{name}")] if live.exists() else []
        moves += [(new, live)] if new.exists() else []
    with ExitStack() as undo:
        try:
            with transaction.atomic():
                rows.load(staged / archive.DATABASE)
                _close_jobs()
                starter.install()
                for source, target in moves:
                    source.chmod(0o700 if source.is_dir() else 0o600)
                    shutil.move(source, target)
                    undo.callback(shutil.move, target, source)
        except (DataError, IntegrityError) as error:
            raise UserError(
                "The database refused the backup's rows, and nothing was changed: %(cause)s", cause=str(error)
            ) from error
        undo.pop_all()


def _close_jobs() -> None:
    """Their unfinished work is not in a backup."""
    Shard.objects.all().delete()
    Worker.objects.all().delete()
    Job.objects.active().update(status=Status.CANCELLED, finished=timezone.now())
