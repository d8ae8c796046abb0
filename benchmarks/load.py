"""A school answers at once: python -m benchmarks.load [default] [school]

Each set-up gets a real `serve` on loopback with a training job running. All learners open a quiz at the same
instant and answer every two seconds. They then sit a second quiz, halfway through which the server is killed.
"""

import argparse
import asyncio
import json
import os
import statistics
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks import serving
from benchmarks.learners import Learner, Record
from tests import servers

LEARNERS = {"default": 400, "school": 1000}
QUESTIONS = 20
BAR_MS = 100
BAR_START_SECONDS = 15
SITTING_LIMIT_SECONDS = 400

PUBLISH = """
from tests.classroom.helpers import publish
teacher = User.objects.get_or_create(username="teacher", role="teacher")[0]
print(publish(teacher, {questions}, mode="{mode}", minutes=30).learner_path)
"""
TRAIN = """
from jobs import service
from tests.corpora.wiki import import_selection
import_selection(sentences=4000)
slow = dict(epochs=200, dimensions=1000, window=30)
params = dict(name="load", selections=["everything"], changes=slow)
service.start("embeddings.service.train", "Training", large=True, **params)
"""
IS_TRAINING = "job = Job.objects.get(); print(job.status == 'running' and job.phase.startswith('Training'))"
STORED = """
import json
answers = Answer.objects.filter(attempt__quiz=Quiz.objects.latest("pk")).exclude(choice=None)
rows = answers.values_list("attempt", "position", "layout", "choice")
print(json.dumps([(*place, layout.index(str(choice))) for *place, layout, choice in rows]))
"""


async def kill_halfway(app: servers.App, record: Record, learners: int) -> None:
    while len(record.start_seconds) < learners or len(record.acknowledged) < learners * QUESTIONS / 2:
        if record.errors:
            return
        await asyncio.sleep(0.01)
    app.process.kill()
    await asyncio.to_thread(app.process.wait)
    await asyncio.to_thread(app.serve)


async def sit(app: servers.App, link: str, learners: int, kill: bool) -> Record:
    record = Record()
    work = [Learner(number, app.port, record, patient=kill).sit(link) for number in range(learners)]
    if kill:
        work.append(kill_halfway(app, record, learners))
    await asyncio.wait_for(asyncio.gather(*work), SITTING_LIMIT_SECONDS)
    return record


def sitting(app: servers.App, learners: int, mode: str, kill: bool) -> bool:
    link = app.python(PUBLISH.format(questions=QUESTIONS, mode=mode))
    cpu = serving.cpu_seconds(app)
    record = asyncio.run(sit(app, link, learners, kill))
    stored = json.loads(app.python(STORED))
    picks = {(attempt, position): pick for attempt, position, pick in stored}
    lost = sum(picks.get(place) != pick for place, pick in record.acknowledged.items())
    doubled = max(0, len(stored) - len(record.acknowledged))
    print(
        f"  {mode}{', killed halfway' if kill else ''}: {len(record.acknowledged):,} answers acknowledged",
        end="",
    )
    print(f", {lost} lost, {doubled} doubled, {len(record.errors)} errors", *set(record.errors))
    is_whole = len(record.acknowledged) == learners * QUESTIONS and not (lost or doubled or record.errors)
    if kill:
        print(f"    {record.retries:,} requests were sent again")
        return is_whole and record.retries > 0
    centiles = [1000 * seconds for seconds in statistics.quantiles(record.save_seconds, n=100)]
    print(f"    saving: median {centiles[49]:.0f} ms, 95th {centiles[94]:.0f} ms, 99th {centiles[98]:.0f} ms")
    print(f"    the last learner saw the first question after {max(record.start_seconds):.1f} s")
    print(f"    web processes: {1000 * (serving.cpu_seconds(app) - cpu) / learners:.0f} ms of CPU a learner")
    return is_whole and centiles[94] < BAR_MS and max(record.start_seconds) < BAR_START_SECONDS


def run(setup: str, learners: int, mode: str, release: Path | None = None, gunicorn: bool = False) -> bool:
    """Another release or server is there to be compared with, so it is only timed."""
    server = release or ("Gunicorn" if gunicorn else "this version")
    print(f"{server}, {setup} set-up, {learners} learners, load average {os.getloadavg()[0]:.1f} beforehand")
    with ExitStack() as stack:
        variables = {}
        if setup == "school":
            variables["DATABASE_URL"] = stack.enter_context(servers.postgres(durable=True))
            variables["CELERY_BROKER_URL"] = stack.enter_context(servers.redis())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app = stack.enter_context(serving.app_of(release, folder / "data", **variables))
        serving.wait_until_idle(serving.serve_by_gunicorn(app) if gunicorn else app.serve())
        app.python(TRAIN)
        servers.wait_for(lambda: app.python(IS_TRAINING) == "True", 300)
        steady = sitting(app, learners, mode, kill=False)
        trained = app.python(IS_TRAINING) == "True"
        print(f"    training ran throughout: {'yes' if trained else 'no'}")
        return bool(release or gunicorn) or all([steady, trained, sitting(app, learners, mode, kill=True)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", metavar="default|school", default=list(LEARNERS))
    parser.add_argument("--learners", type=int)
    parser.add_argument("--mode", choices=["practice", "exam"], default="practice")
    parser.add_argument("--baseline", type=Path, help="also time this checkout, which has its own .venv")
    parser.add_argument("--gunicorn", action="store_true", help="also time the site under Gunicorn")
    options = parser.parse_args()
    held = []
    for setup in options.setups:
        sit_on = partial(run, setup, options.learners or LEARNERS[setup], options.mode)
        held.append(sit_on())
        if options.gunicorn:
            sit_on(gunicorn=True)
        if options.baseline:
            sit_on(release=options.baseline)
    sys.exit(0 if all(held) else "A bar was missed.")


if __name__ == "__main__":
    main()
