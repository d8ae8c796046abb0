import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from jobs import service
from jobs.models import SILENCE, Job, Status, Worker
from jobs.outcome import Outcome
from jobs.running import JobProgress
from tests.jobs import work
from tests.jobs.helpers import finish_jobs


@pytest.fixture(autouse=True)
def _as_admin(client, admin):
    client.force_login(admin)


@pytest.fixture
def job(db, bench):
    return service.start(work.deaf, "<b>Train</b>", folder=bench.folder)


def page(client, job):
    return client.get(job.get_absolute_url()).text


def test_a_teacher_can_neither_see_nor_cancel_a_job(client, teacher, job):
    client.force_login(teacher)
    assert client.get(job.get_absolute_url()).status_code == 403
    assert client.post(f"/jobs/{job.pk}/cancel/").status_code == 403


def test_a_queued_job_says_when_no_worker_is_running(client, job):
    assert "No worker is running" in page(client, job)
    Worker.objects.create(name="here:1", cores=2, heartbeat=timezone.now())
    assert "No worker is running" not in page(client, job)


def test_a_running_job_shows_its_phase_share_and_time_left(client, job, monkeypatch):
    job.claim("here:1")
    progress = JobProgress(job)
    progress.phase("Counting", 100)
    for seconds, steps in ((10, 40), (70, 10)):
        with monkeypatch.context() as clock:
            clock.setattr("jobs.running.time.monotonic", lambda now=progress.saved + seconds: now)
            progress.advance(steps)
    text = page(client, job)
    assert "Counting" in text
    assert "50% · about 6 min left" in text
    assert "<b>" not in text


def test_a_finished_job_links_to_its_result(client, job):
    finish_jobs()
    assert 'href="/jobs/">Open the result' in page(client, job)
    assert b"Done" in client.get(f"/jobs/{job.pk}/log/").getvalue()


def test_a_job_cancelled_in_the_queue_never_runs_unless_retried(client, job):
    client.post(f"/jobs/{job.pk}/cancel/")
    assert finish_jobs() == []
    client.post(f"/jobs/{job.pk}/retry/")
    assert [job.status for job in finish_jobs()] == [Status.DONE]


def test_the_page_notices_a_dead_worker_even_when_no_other_is_left(client, job):
    job.claim("gone:1")
    Job.objects.update(heartbeat=timezone.now() - 2 * SILENCE)
    assert 'data-status="queued"' in page(client, job)


def test_a_worker_that_was_taken_for_dead_can_no_longer_write(job):
    job.claim("slow:1")
    Job.objects.update(heartbeat=timezone.now() - 2 * SILENCE)
    service.recover()
    Job.objects.get().claim("other:2")
    job.settle(Outcome("done"))
    assert Job.objects.get().status == Status.RUNNING


def test_a_full_disk_keeps_the_work_until_the_job_is_removed(client, bench):
    (bench.path / "full").touch()
    service.start(work.squares, "Squares", folder=bench.folder, numbers=[1])
    [job] = finish_jobs()
    assert "is full" in page(client, job)
    assert "Retry" in page(client, job)
    assert job.workdir.exists()
    client.post(f"/jobs/{job.pk}/delete/")
    assert not job.workdir.exists()
    assert not Job.objects.exists()


def test_an_active_job_cannot_be_removed(client, job):
    client.post(f"/jobs/{job.pk}/delete/")
    assert Job.objects.exists()


def test_our_own_fault_is_called_so(client):
    service.start(work.faulty, "Faulty")
    assert "A fault in quizgen stopped this job (ZeroDivisionError" in page(client, *finish_jobs())


def test_disk_use_is_shown_by_kind(client, settings):
    (settings.DATA_DIR / "models").mkdir()
    (settings.DATA_DIR / "models" / "matrix").write_bytes(bytes(2048))
    assert '<td>Models</td><td class="number">2.0\xa0KB' in client.get("/jobs/disk/").text


def test_the_overview_takes_no_more_queries_for_more_jobs(client):
    def queries():
        for status in Status:
            Job.objects.create(title=status, status=status, heartbeat=timezone.now())
        Worker.objects.create(name=f"here:{Job.objects.count()}", cores=2, heartbeat=timezone.now())
        with CaptureQueriesContext(connection) as made:
            assert "here:5" in client.get("/jobs/").text
        return len(made)

    assert queries() == queries()
