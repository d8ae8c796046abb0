"""Inside a job's process: progress goes to its row, and shards go to the workers."""

import itertools
import pkgutil
import time
from collections.abc import Callable, Iterable, Sized
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from common import disk
from common.errors import Cancelled, Outage
from common.progress import Function, Params, Progress, fingerprint, path_of
from jobs import broker
from jobs.models import Job, Shard, Status, Worker
from jobs.outcome import Outcome

SAVE_SECONDS = 0.5
POLL_SECONDS = 0.1
RESEND_SECONDS = 1.0
BROKER_PATIENCE_SECONDS = 30


class JobProgress(Progress):
    def __init__(self, job: Job) -> None:
        self.job = job
        self.workdir = job.workdir
        self._begin(None)

    def _begin(self, total: int | None) -> None:
        self.done, self.total = 0, total
        self.saved = time.monotonic()
        self.first_step: tuple[float, int] | None = None

    def phase(self, name: str, total: int | None = None) -> None:
        self._begin(total)
        self._save(phase=str(name))
        self.log(str(name))

    def advance(self, done: int = 1) -> None:
        self.done += done
        if time.monotonic() - self.saved >= SAVE_SECONDS:
            self._save()

    def log(self, line: str) -> None:
        self.job.log(line)

    def conclude(self, save: Callable[[], Params]) -> Params:
        with transaction.atomic():
            self._save()
            result = save()
            self.job.finish(Outcome("done", result))
        return result

    def _save(self, **fields: str) -> None:
        self.saved = time.monotonic()
        row = self.job.unchanged().filter(cancel_requested=False)
        if not row.update(done=self.done, total=self.total, seconds_left=self._seconds_left(), **fields):
            raise Cancelled

    def _seconds_left(self) -> float | None:
        # The pace is taken from the first step on, since a resumed phase begins with a leap.
        if not self.total or not self.done:
            return None
        self.first_step = self.first_step or (self.saved, self.done)
        since, start = self.first_step
        if self.done <= start:
            return None
        return max(0, self.total - self.done) * (self.saved - since) / (self.done - start)


class ShardingProgress(JobProgress):
    """Offers only as many shards as there are free cores, so another job's shards never queue behind ours."""

    def map(self, function: Function, shards: Iterable[Params]) -> list[Any]:
        if self.total is None and isinstance(shards, Sized):
            self.total = self.done + len(shards)
        source = iter(shards)
        order: list[int] = []
        results: dict[int, Any] = {}
        pending: set[int] = set()
        self.offered = self.broker_seen = time.monotonic()
        while True:
            cores = max(1, Worker.objects.alive().aggregate(cores=Sum("cores"))["cores"] or 0)
            count = len(order)
            for params in itertools.islice(source, max(0, 2 * cores + 1 - len(pending))):
                order.append(self._shard(path_of(function), params).pk)
                pending.add(order[-1])
            if not pending:
                return [results[pk] for pk in order]
            ended = list(Shard.objects.filter(pk__in=pending, status__in=[Status.DONE, Status.FAILED]))
            for shard in ended:
                results[shard.pk] = shard.unwrap()
                pending.remove(shard.pk)
            self.advance(len(ended))
            if len(order) > count or ended or time.monotonic() - self.offered >= RESEND_SECONDS:
                self._offer(pending, cores)
            if not ended:
                time.sleep(POLL_SECONDS)

    def _shard(self, function: str, params: Params) -> Shard:
        fields = {"function": function, "params": params}
        shard, new = self.job.shards.get_or_create(key=fingerprint(function, params), defaults=fields)
        if not new:
            self.first_step = None
        return shard

    def _offer(self, pending: set[int], cores: int) -> None:
        """One shard more for each worker than it has cores, so that the next is always at hand."""
        self.offered = time.monotonic()
        ours = Shard.objects.filter(pk__in=pending)
        running = ours.filter(status=Status.RUNNING).count()
        room = max(1, cores + Worker.objects.alive().count() - running)
        waiting = ours.filter(status=Status.QUEUED).order_by("pk").values_list("pk", flat=True)[:room]
        try:
            broker.send("run_shard", *waiting)
            self.broker_seen = self.offered
        except Outage:
            if self.offered - self.broker_seen > BROKER_PATIENCE_SECONDS:
                raise


def perform(pk: int, attempt: int, progress: type[JobProgress] = ShardingProgress) -> Any:
    job = Job.objects.filter(pk=pk, attempt=attempt, status=Status.RUNNING).first()
    if job is None:
        raise Cancelled
    job.unchanged().filter(started=None).update(started=timezone.now())
    job.log(f"Started on {job.worker}")
    disk.keep_reserve()
    job.workdir.mkdir(parents=True, exist_ok=True)
    return pkgutil.resolve_name(job.work)(progress(job), **job.params)
