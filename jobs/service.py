"""Starting work, as a job or in the foreground.

Work is a function `work(progress, **params) -> dict | None` at the top level of a module, given as itself
or as its dotted path. Its parameters and result are JSON. It raises `UserError` for the user's mistakes.
"""

import json
import pkgutil
from collections.abc import Iterator
from typing import Any

from django.db import transaction

from jobs import broker, foreground
from jobs.errors import Outage
from jobs.models import ACTIVE, Job, Shard, Status
from jobs.outcome import Outcome
from jobs.progress import Function, Params, path_of


def start(work: Function, title: str, /, *, large: bool = False, **params: Any) -> Job:
    """Queues the work once the transaction commits. `large` work takes turns; other work starts at once."""
    job = Job.objects.create(work=path_of(work), title=str(title), params=params, large=large)
    transaction.on_commit(lambda: _announce(job))
    return job


def run(work: Function, title: str, /, *, large: bool = False, **params: Any) -> dict[str, Any]:
    """Does the work here and now, with a progress bar on standard error."""
    params = json.loads(json.dumps(params))
    with foreground.progress_for(path_of(work), str(title), params) as progress:
        return pkgutil.resolve_name(path_of(work))(progress, **params) or {}


def unfinished() -> Iterator[tuple[str, Params]]:
    """The title and parameters of all work that waits, runs, or has failed and kept its files for a retry."""
    for job in Job.objects.filter(status__in=[*ACTIVE, Status.FAILED]):
        if job.is_active or job.workdir.exists():
            yield job.title, job.params
    yield from foreground.running()


def retry(job: Job) -> None:
    fresh = {"crashes": 0, "cancel_requested": False, "error_template": "", "finished": None}
    with transaction.atomic():
        if job.can_retry and job.unchanged().update(status=Status.QUEUED, **fresh):
            job.shards.filter(status=Status.FAILED).delete()
            job.refresh_from_db()
            transaction.on_commit(lambda: _announce(job))


def recover() -> None:
    """Puts back in the queue whatever a dead worker was holding."""
    for row in [*Shard.silent(), *Job.silent()]:
        row.settle(Outcome("killed"))


def _announce(job: Job) -> None:
    try:
        broker.send("run_job", job.pk)
    except Outage as error:
        job.finish(Outcome.failure(error))
