"""The rows are the truth. A Celery message only tells a worker to look at one."""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import F
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import UserError
from common.messages import translated
from jobs import inbox
from jobs.outcome import Outcome, killed

SILENCE = timedelta(seconds=20)
MAX_CRASHES = 3
LOG_TAIL_BYTES = 50_000


class Status(models.TextChoices):
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


ACTIVE = [Status.QUEUED, Status.RUNNING]


class Claimable(models.Model):
    """A row that one worker at a time holds, for as long as its heartbeat goes on."""

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)
    crashes = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    heartbeat = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def silent(cls) -> "models.QuerySet[Self]":
        return cls._default_manager.filter(status=Status.RUNNING, heartbeat__lt=Now() - SILENCE)

    def unchanged(self) -> "models.QuerySet[Self]":
        """This row, unless someone has moved it on since it was read. Every write goes through here."""
        return type(self)._default_manager.filter(pk=self.pk, status=self.status, attempt=self.attempt)

    def claim(self, worker: str) -> bool:
        waiting = self.unchanged().filter(status=Status.QUEUED)
        if not waiting.update(
            status=Status.RUNNING, attempt=F("attempt") + 1, worker=worker, heartbeat=Now()
        ):
            return False
        self.status, self.attempt, self.worker = Status.RUNNING, self.attempt + 1, worker
        return True

    def settle(self, outcome: Outcome) -> None:
        crashes = self.crashes + (outcome.kind == "killed")
        if outcome.kind not in ("stopped", "killed"):
            self.finish(outcome)
        elif crashes >= MAX_CRASHES:
            self.finish(Outcome.failure(killed()))
        else:
            self.unchanged().update(status=Status.QUEUED, crashes=crashes)

    def finish(self, outcome: Outcome) -> None:
        raise NotImplementedError


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> Self:
        return self.filter(status__in=ACTIVE)


class Job(Claimable):
    work = models.CharField(max_length=200)
    title = models.TextField()
    params = models.JSONField(default=dict)
    large = models.BooleanField(default=False)
    # Whoever waits for it on a page of their own, and whether they have been shown how it ended.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    seen = models.BooleanField(default=False)
    cancel_requested = models.BooleanField(default=False)
    phase = models.TextField(blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(null=True)
    seconds_left = models.FloatField(null=True)
    result = models.JSONField(null=True)
    error_template = models.TextField(blank=True)
    error_values = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:detail", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE

    @property
    def can_retry(self) -> bool:
        """A job that failed by a mistake in what it was given keeps no folder, and would fail again.

        One that has an owner is theirs to send again.
        """
        may_pass = self.status == Status.FAILED and (self.workdir.exists() or not self.attempt)
        if self.owner_id:
            return False
        return (may_pass or self.status == Status.CANCELLED) and inbox.still_holds(self.params)

    @property
    def percent(self) -> int | None:
        return min(100, 100 * self.done // self.total) if self.total else None

    @property
    def duration(self) -> timedelta | None:
        return (self.finished or timezone.now()) - self.started if self.started else None

    @property
    def lane(self) -> str:
        """The jobs of one lane never wait for those of another."""
        return "owned" if self.owner_id else "large" if self.large else "small"

    @property
    def title_label(self) -> str:
        return gettext(self.title)

    @property
    def phase_label(self) -> str:
        return gettext(self.phase) if self.phase else ""

    @property
    def error(self) -> str:
        return translated(UserError(self.error_template, **self.error_values)) if self.error_template else ""

    @property
    def workdir(self) -> Path:
        # The time tells this job from one of the same number in a database that was restored or replaced.
        return settings.DATA_DIR / "work" / f"{self.pk}-{self.created.timestamp():.0f}"

    @property
    def log_file(self) -> Path:
        folder = settings.DATA_DIR / "logs" / "jobs"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{self.workdir.name}.log"

    def log(self, line: str) -> None:
        with suppress(OSError), self.log_file.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{timezone.localtime():%H:%M:%S} {line}\n")

    def log_tail(self) -> str:
        with suppress(FileNotFoundError), self.log_file.open("rb") as file:
            file.seek(max(0, self.log_file.stat().st_size - LOG_TAIL_BYTES))
            return file.read().decode(errors="replace")
        return ""

    def settle(self, outcome: Outcome) -> None:
        if outcome.kind in ("stopped", "killed"):
            if self.unchanged().filter(cancel_requested=True).exists():
                self._end(Status.CANCELLED)
                return
            self.log(f"Interrupted on {self.worker}")
        super().settle(outcome)

    def finish(self, outcome: Outcome) -> None:
        if outcome.kind == "done":
            self._end(Status.DONE, result=outcome.result)
            return
        error = (
            UserError(outcome.message, **outcome.values) if outcome.kind != "bug" else _bug(outcome.message)
        )
        self.log(str(error))
        keep = outcome.kind != "mistake"
        if keep:
            with suppress(OSError):
                self.workdir.mkdir(parents=True, exist_ok=True)
        self._end(Status.FAILED, keep, error_template=error.template, error_values=error.values)

    def _end(self, status: Status, keep_work: bool = False, **fields: Any) -> None:
        if self.unchanged().update(status=status, finished=timezone.now(), **fields):
            self.log(status.value.capitalize())
            if not keep_work:
                self.discard_work()

    def cancel(self) -> None:
        Job.objects.active().filter(pk=self.pk).update(cancel_requested=True)
        self.refresh_from_db()
        if self.status == Status.QUEUED:
            self._end(Status.CANCELLED)

    def remove(self) -> bool:
        """With its work and its log, unless it is under way."""
        if not self.unchanged().exclude(status__in=ACTIVE).delete()[0]:
            return False
        self.discard_work()
        self.log_file.unlink(missing_ok=True)
        return True

    def discard_work(self) -> None:
        self.shards.all().delete()
        shutil.rmtree(self.workdir, ignore_errors=True)
        inbox.discard(self.params)


def _bug(fault: str) -> UserError:
    return UserError("A fault in quizgen stopped this job (%(fault)s). The log has the details.", fault=fault)


class Shard(Claimable):
    job = models.ForeignKey(Job, models.CASCADE, related_name="shards")
    key = models.CharField(max_length=32)
    function = models.CharField(max_length=200)
    params = models.JSONField()
    # JSON as text, because PostgreSQL's own type reorders keys and a result must not depend on the database.
    outcome = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_shard_a_key")]

    def __str__(self) -> str:
        return f"shard {self.pk}"

    def finish(self, outcome: Outcome) -> None:
        status = Status.DONE if outcome.kind == "done" else Status.FAILED
        self.unchanged().update(status=status, outcome=json.dumps(asdict(outcome)))

    def unwrap(self) -> Any:
        return Outcome(**json.loads(self.outcome)).unwrap()


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(heartbeat__gte=Now() - SILENCE)


class Worker(models.Model):
    name = models.CharField(max_length=200, unique=True)
    cores = models.PositiveIntegerField()
    started = models.DateTimeField(default=timezone.now)
    heartbeat = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
