"""The Celery tasks, and the hooks that give each Celery worker its `Scheduler`."""

from contextlib import closing
from typing import Any

from celery import shared_task, signals
from django.db import connection

from jobs.scheduler import Scheduler

# A task only watches a process, so threads are cheap. The scheduler decides how much really runs at once.
THREADS = 200

scheduler = Scheduler()


@shared_task
def run_job(pk: int) -> None:
    with closing(connection):
        scheduler.run_job(pk)


@shared_task
def run_shard(pk: int) -> None:
    with closing(connection):
        scheduler.run_shard(pk)


@signals.worker_init.connect
def _use_threads(sender: Any, **_: Any) -> None:
    """With any other pool, a job that waits for its shards could hold the only place where they can run."""
    scheduler.open(cores=sender.concurrency)
    sender.pool_cls, sender.concurrency = "threads", THREADS


@signals.worker_shutting_down.connect
def _stop(**_: Any) -> None:
    scheduler.closing.set()


@signals.worker_shutdown.connect
def _close(**_: Any) -> None:
    scheduler.close()
