"""Real Celery workers, on the suite's broker or on a Redis of the test's own."""

import os
import signal
from collections import Counter

from django.db.models import F

from jobs import broker, service
from jobs.models import MAX_CRASHES, SILENCE, Job, Shard, Status
from jobs.scheduler import PLACES
from tests import servers
from tests.jobs import work
from tests.jobs.conftest import ended
from tests.servers import is_alive, wait_for


def squares(bench, numbers):
    return service.start(work.squares, "Squares", folder=bench.folder, numbers=list(numbers))


def deaf(bench, name="deaf", **options):
    bench.hold(name)
    return service.start(work.deaf, name, folder=bench.folder, name=name, **options)


def test_shards_use_every_core_and_a_doubled_message_runs_once(start_worker, bench):
    start_worker(cores=2)
    bench.hold(0, 1)
    job = squares(bench, range(8))
    broker.send("run_job", job.pk, job.pk)
    assert bench.started(0).process != bench.started(1).process
    broker.send("run_shard", *job.shards.values_list("pk", flat=True))
    bench.release(0, 1)
    assert ended(job).result == {"squares": [number**2 for number in range(8)]}
    broker.send("run_job", job.pk)
    ended(squares(bench, [8]))
    assert sorted(int(step.name) for step in bench.steps()) == list(range(9))
    assert ended(job).attempt == 1
    assert not job.workdir.exists()


def test_two_workers_share_shards_and_one_carries_on_when_the_other_is_killed(
    redis_broker, start_worker, bench
):
    workers = {worker.pid: worker for worker in (start_worker(cores=1), start_worker(cores=1))}
    bench.hold(4, 5)
    job = squares(bench, range(9))
    held = [bench.started(4), bench.started(5)]
    assert {step.worker for step in held} == set(workers)
    finished = [str(shard.params["number"]) for shard in job.shards.filter(status=Status.DONE)]
    assert finished

    job.refresh_from_db()
    victim = int(job.worker.rpartition(":")[2])
    workers[victim].kill()
    lost = next(step for step in held if step.worker == victim)
    wait_for(lambda: not is_alive(lost.process))
    bench.release(4, 5)

    assert ended(job).result == {"squares": [number**2 for number in range(9)]}
    assert Counter(step.name for step in bench.steps()) == Counter([*map(str, range(9)), lost.name])


def test_a_restarted_worker_takes_up_the_job_of_one_that_was_stopped_or_killed(start_worker, bench):
    worker = start_worker()
    job = deaf(bench)
    bench.started("deaf")
    worker.terminate()
    worker.wait(30)
    job.refresh_from_db()
    assert (job.status, job.crashes) == (Status.QUEUED, 0)

    worker = start_worker()
    step = bench.started("deaf", times=2)
    worker.kill()
    wait_for(lambda: not is_alive(step.process))
    Job.objects.update(heartbeat=F("heartbeat") - SILENCE)
    bench.release("deaf")
    start_worker()
    assert ended(job).status == Status.DONE


def test_work_that_keeps_being_killed_fails_with_a_reason_and_can_be_retried(start_worker, bench):
    start_worker()
    job = deaf(bench)
    for attempt in range(1, MAX_CRASHES + 1):
        os.kill(bench.started("deaf", attempt).process, signal.SIGKILL)
    assert "memory" in ended(job).error
    assert (job.workdir / "scratch").exists()
    bench.release("deaf")
    service.retry(job)
    assert ended(job).status == Status.DONE


def test_cancel_ends_work_that_never_checks_and_frees_its_space(start_worker, bench):
    start_worker()
    bench.hold(0)
    jobs = [deaf(bench), squares(bench, range(3))]
    steps = [bench.started("deaf"), bench.started(0)]
    for job in jobs:
        job.cancel()
    assert [ended(job).status for job in jobs] == [Status.CANCELLED] * 2
    wait_for(
        lambda: not any(is_alive(step.process) or job.workdir.exists() for step in steps for job in jobs)
    )
    assert not Shard.objects.exists()


def test_a_small_job_passes_large_ones_and_their_shards(start_worker, bench):
    start_worker(cores=1)
    large = [deaf(bench, f"large{number}", large=True) for number in range(PLACES["large"] + 1)]
    bench.hold(*range(10, 20))
    squares(bench, range(10, 20))
    wait_for(Shard.objects.filter(status=Status.RUNNING).exists)
    assert ended(squares(bench, range(3))).status == Status.DONE
    assert Job.objects.active().count() == len(large) + 1
    assert Job.objects.filter(status=Status.QUEUED, large=True).count() == 1
    bench.release(*(job.title for job in large))
    assert {ended(job).status for job in large} == {Status.DONE}


def test_a_mistake_in_a_shard_is_the_jobs_message_and_leaves_nothing(start_worker, bench):
    start_worker()
    bench.hold(1)
    job = ended(squares(bench, [1, -2, 3]))
    assert job.error == "-2 is negative."
    wait_for(lambda: not job.workdir.exists() and not any(is_alive(step.process) for step in bench.steps(1)))


def test_a_broker_that_is_down_gives_a_message_and_the_job_runs_once_it_is_back(
    settings, start_worker, bench
):
    port = servers.free_port()
    with servers.redis(port) as settings.CELERY_BROKER_URL:
        start_worker()
    job = ended(squares(bench, [3]))
    assert f"127.0.0.1:{port}" in job.error
    with servers.redis(port):
        service.retry(job)
        assert ended(job).result == {"squares": [9]}


def test_a_job_gives_way_to_pages_by_default(start_worker, bench):
    start_worker(QUIZGEN_JOB_NICENESS="")
    deaf(bench)
    assert os.getpriority(os.PRIO_PROCESS, bench.started("deaf").process) == max(os.nice(0), 15)
