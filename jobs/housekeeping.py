"""Removes what nobody will come back for."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models.functions import Now

from jobs import broker, inbox
from jobs.models import ACTIVE, SILENCE, Job, Status, Worker

DAY = 24 * 3600
OWNED_KEPT = timedelta(days=7)


def tidy() -> None:
    broker.forget_delivered()
    Worker.objects.filter(heartbeat__lt=Now() - SILENCE).delete()
    # They hold a copy of their owner's text.
    for job in Job.objects.filter(owner__isnull=False, finished__lt=Now() - OWNED_KEPT):
        job.remove()
    wanted: set[Path] = set()
    for job in Job.objects.filter(status__in=[*ACTIVE, Status.FAILED]):
        wanted |= {job.workdir, *inbox.uploads_in(job.params)}
    for name, days in (("uploads", 1), ("work", 7)):
        for folder in set((settings.DATA_DIR / name).glob("*")) - wanted:
            with suppress(FileNotFoundError):
                touched = max(path.lstat().st_mtime for path in [folder, *folder.rglob("*")])
                if time.time() - touched > days * DAY:
                    shutil.rmtree(folder, ignore_errors=True)
