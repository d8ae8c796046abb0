"""Starting work, as a job or in the foreground.

Work is a function `work(progress, **params) -> dict | None` at the top level of a module, given as itself
or as its dotted path. Its parameters and result are JSON. It raises `UserError` for the user's mistakes.
"""

import json
import pkgutil
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction

from common.errors import Outage, UserError
from common.progress import Function, Params, Work, path_of
from jobs import broker, foreground
from jobs.models import ACTIVE, Job, Shard, Status
from jobs.outcome import Outcome


def start(
    work: Function, title: str, /, *, large: bool = False, owner: int | None = None, **params: Any
) -> Job:
    """Queues the work once the transaction commits. Work that is `large` or has an `owner` takes turns."""
    job = Job.objects.create(work=path_of(work), title=str(title), params=params, large=large, owner_id=owner)
    transaction.on_commit(lambda: _announce(job))
    return job


def run(work: Function, title: str, /, *, large: bool = False, **params: Any) -> dict[str, Any]:
    """Does the work here and now, with a progress bar on standard error."""
    params = json.loads(json.dumps(params))
    with foreground.progress_for(path_of(work), str(title), params) as progress:
        return pkgutil.resolve_name(path_of(work))(progress, **params) or {}


def unfinished() -> list[Work]:
    """All work that waits, runs, or has failed and kept its files for a retry. The oldest comes first."""
    jobs = [
        Work(job.title, job.params, job.work, job.workdir, job.created.timestamp(), job.is_active)
        for job in Job.objects.filter(status__in=[*ACTIVE, Status.FAILED], owner=None)
        if job.is_active or job.workdir.exists()
    ]
    return sorted([*jobs, *foreground.running()], key=lambda work: work.since)


def release(name: str, reads_it: Callable[[Params], bool]) -> None:
    """Call it before deleting something that work looks up by name, and again whenever it carries on."""
    for work in unfinished():
        if reads_it(work.params):
            raise UserError(
                "“%(name)s” was not deleted, because “%(work)s” still needs it. "
                "Let that finish or cancel it; if it has failed, remove it from the list of jobs.",
                name=name,
                work=work.title,
            )
    # The name will be free again, and a checkpoint must not be carried on with other input.
    foreground.discard_stopped(reads_it)


def obstacle_to_retry(job: Job) -> UserError | None:
    try:
        pkgutil.resolve_name(settings.CHECK_RETRY)(job)
    except UserError as error:
        return error
    return None


def retry(job: Job) -> None:
    fresh = {"crashes": 0, "cancel_requested": False, "error_template": "", "finished": None}
    with transaction.atomic():
        if (
            job.can_retry
            and not obstacle_to_retry(job)
            and job.unchanged().update(status=Status.QUEUED, **fresh)
        ):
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
