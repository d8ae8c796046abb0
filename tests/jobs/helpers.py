from jobs.models import Job, Status
from jobs.outcome import Outcome
from jobs.running import JobProgress, perform


def finish_jobs():
    """Does the queued jobs in this process, for tests of pages that start one. Returns them, oldest first."""
    jobs = []
    while job := Job.objects.filter(status=Status.QUEUED).order_by("pk").first():
        job.claim("test")
        job.settle(Outcome.of(lambda job=job: perform(job.pk, job.attempt, JobProgress)))
        job.refresh_from_db()
        jobs.append(job)
    return jobs
