import os
from collections import namedtuple
from urllib.parse import quote

import pytest
from django.db import connection

from jobs.models import Worker
from tests import servers

Step = namedtuple("Step", "name process worker")


class Bench:
    """The folder through which a test watches and holds the work in `work.py`."""

    def __init__(self, path):
        self.path, self.folder = path, str(path)
        path.mkdir()
        (path / "trace").touch()

    def hold(self, *names):
        for name in names:
            (self.path / f"hold-{name}").touch()

    def release(self, *names):
        for name in names:
            (self.path / f"hold-{name}").unlink()

    def steps(self, name=None):
        lines = map(str.split, (self.path / "trace").read_text().splitlines())
        steps = [Step(step, int(process), int(worker)) for step, process, worker in lines]
        return [step for step in steps if name is None or step.name == str(name)]

    def started(self, name, times=1):
        return servers.wait_for(lambda: self.steps(name)[times - 1 :])[0]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "bench")


@pytest.fixture
def redis_broker(settings):
    with servers.redis() as settings.CELERY_BROKER_URL:
        yield


@pytest.fixture
def start_worker(transactional_db, settings):
    """Starts a real worker on the test's own database, data folder and broker."""
    name = connection.settings_dict["NAME"]
    server = os.environ.get("DATABASE_URL", "").rpartition("/")[0]
    database = f"sqlite:///{quote(name)}" if connection.vendor == "sqlite" else f"{server}/{name}"

    with servers.App(settings.DATA_DIR, DATABASE_URL=database, CELERY_BROKER_URL="") as app:

        def start(cores=2, **variables):
            app.environment |= {"CELERY_BROKER_URL": settings.CELERY_BROKER_URL, **variables}
            worker = app.spawn("worker", "--cores", cores)
            registered = Worker.objects.filter(name__endswith=f":{worker.pid}")
            servers.wait_for(lambda: worker.poll() is not None or registered.exists())
            assert worker.poll() is None, app.output
            return worker

        yield start


def ended(job):
    servers.wait_for(lambda: job.refresh_from_db() or not job.is_active)
    return job
