"""One worker's share of the work: what it takes on, and how it watches over it."""

import logging
import os
import pkgutil
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from common.errors import Outage
from jobs import broker, housekeeping, service
from jobs.models import ACTIVE, SILENCE, Job, Shard, Status, Worker
from jobs.outcome import Outcome
from jobs.process import TICK_SECONDS, Process

logger = logging.getLogger(__name__)

PLACES = {"small": 8, "large": 2, "owned": 4}
ROUND_SECONDS = 2
TIDY_SECONDS = 600
# A little longer than the pause before a job offers its shard again, so that one is always waiting.
CORE_WAIT_SECONDS = 1.5
KEEP_WARM_SECONDS = 5
STILL_WANTED = {"job__status__in": ACTIVE, "job__cancel_requested": False}


class Scheduler:
    def open(self, cores: int) -> None:
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.cores = cores
        self.free_cores = threading.Semaphore(cores)
        self.places = {size: threading.Semaphore(count) for size, count in PLACES.items()}
        self.closing = threading.Event()
        self._warm: list[tuple[int, float, Process]] = []
        self._warm_lock = threading.Lock()
        self._claiming = threading.Lock()
        self._keeper = threading.Thread(target=self._keep, daemon=True)
        self._keeper.start()

    def close(self) -> None:
        self.closing.set()
        self._keeper.join(ROUND_SECONDS)
        Worker.objects.filter(name=self.name).delete()

    def run_job(self, pk: int) -> None:
        job = Job.objects.filter(pk=pk).first()
        if job is None:
            return
        with _taking(self._places_for(job), wait=0) as taken:
            if not taken or self.closing.is_set() or not job.claim(self.name):
                return
            logger.info("Job %s started: %s", pk, job.title)
            watched = Outcome.of(lambda: self._watch(job))
            outcome = watched.result if watched.kind == "done" else watched
            if outcome.kind != "done":
                self._let_shards_stop(job, outcome)
            job.settle(outcome)
            logger.info("Job %s ended: %s", pk, outcome.kind)
        if outcome.kind == "done":
            self._call_for_waiting_jobs()

    def _watch(self, job: Job) -> Outcome:
        with closing(Process(job.log_file)) as process:
            wanted = self._heartbeat(job.unchanged().filter(cancel_requested=False))
            return process.call("jobs.running.perform", {"pk": job.pk, "attempt": job.attempt}, wanted)

    def run_shard(self, pk: int) -> None:
        with _taking(self.free_cores, wait=CORE_WAIT_SECONDS) as has_core:
            shard = self._claim_shard(pk, has_core)
            if shard is None:
                return
            process = self._process_for(shard.job)
            outcome = process.call(
                shard.function, shard.params, self._heartbeat(shard.unchanged().filter(**STILL_WANTED))
            )
            if outcome.kind == "done":
                with self._warm_lock:
                    self._warm.append((shard.job_id, time.monotonic(), process))
            else:
                process.close()
            shard.settle(outcome)

    def _claim_shard(self, pk: int, has_core: bool) -> Shard | None:
        """A job with nothing running needs no free core, so long shards never hold up a small job."""
        with self._claiming:
            shard = Shard.objects.select_related("job").filter(pk=pk, **STILL_WANTED).first()
            if shard is None or self.closing.is_set():
                return None
            may_run = has_core or not shard.job.shards.filter(status=Status.RUNNING).exists()
            return shard if may_run and shard.claim(self.name) else None

    def _places_for(self, job: Job) -> threading.Semaphore:
        return self.places[job.lane]

    def _heartbeat(self, row: "QuerySet[Job] | QuerySet[Shard]") -> Callable[[], bool]:
        last = time.monotonic()

        def beat() -> bool:
            nonlocal last
            if self.closing.is_set():
                return False
            try:
                held = bool(row.update(heartbeat=Now()))
            except DatabaseError:
                connection.close()
                # After this long a silence, another worker may have taken the row.
                return time.monotonic() - last < SILENCE.total_seconds()
            last = time.monotonic()
            return held

        return beat

    def _let_shards_stop(self, job: Job, outcome: Outcome) -> None:
        """A shard that was still writing would leave files behind in a folder that we have removed."""
        running = job.shards.filter(status=Status.RUNNING)
        if outcome.kind == "mistake":
            if running.exists() and job.unchanged().exists():
                job.shards.all().delete()
                time.sleep(1.5 * TICK_SECONDS)
        elif outcome.kind == "stopped":
            deadline = time.monotonic() + 1.5 * TICK_SECONDS
            while running.exists() and time.monotonic() < deadline:
                time.sleep(0.1)

    def _process_for(self, job: Job) -> Process:
        """A job's shards share processes, so that dictionaries are loaded once a core."""
        with self._warm_lock:
            for entry in self._warm:
                if entry[0] == job.pk:
                    self._warm.remove(entry)
                    return entry[2]
        return Process(job.log_file)

    def _close_idle_processes(self) -> None:
        with self._warm_lock:
            for entry in self._warm[:]:
                if time.monotonic() - entry[1] > KEEP_WARM_SECONDS:
                    self._warm.remove(entry)
                    entry[2].close()

    def _keep(self) -> None:
        tidied = -float(TIDY_SECONDS)
        while not self.closing.is_set():
            try:
                self._close_idle_processes()
                Worker.objects.update_or_create(
                    name=self.name, defaults={"cores": self.cores, "heartbeat": Now()}
                )
                service.recover()
                self._call_for_waiting_jobs()
                if time.monotonic() - tidied >= TIDY_SECONDS:
                    tidied = time.monotonic()
                    housekeeping.tidy()
                    for chore in settings.UPKEEP:
                        pkgutil.resolve_name(chore)()
            except Exception:
                logger.exception("The worker could not do its round")
                connection.close()
            self.closing.wait(ROUND_SECONDS)

    def _call_for_waiting_jobs(self) -> None:
        """A message is dropped when it finds no free place, and lost when a worker or the broker dies."""
        newest_first = Job.objects.filter(status=Status.QUEUED).only("large", "owner").order_by("-pk")
        for job in {job.lane: job for job in newest_first}.values():
            with _taking(self._places_for(job), wait=0) as free:
                pass
            if free:
                with suppress(Outage):
                    broker.send("run_job", job.pk)


@contextmanager
def _taking(places: threading.Semaphore, wait: float) -> Iterator[bool]:
    taken = places.acquire(timeout=wait)
    try:
        yield taken
    finally:
        if taken:
            places.release()
