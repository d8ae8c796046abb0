"""A real import and a real training, on workers that are killed half-way."""

import pytest
from django.db.models import F

from common.progress import Progress
from corpora import service as corpora
from corpora.models import Corpus
from embeddings import service as embeddings
from embeddings.models import VectorModel
from jobs import service
from jobs.models import SILENCE, Job, Shard, Status
from tests.corpora import wiki
from tests.jobs.conftest import ended
from tests.servers import wait_for


def kill(worker):
    """Also winds its heartbeats back, to save waiting for them to be missed."""
    worker.kill()
    worker.wait()
    for model in (Shard, Job):
        model.objects.filter(worker__endswith=f":{worker.pid}").update(heartbeat=F("heartbeat") - SILENCE)


def files_of(name):
    folder = Corpus.objects.get(name=name).folder
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.usefixtures("redis_broker")
def test_an_import_that_loses_one_of_two_workers_gives_the_same_files(start_worker, tmp_path):
    pages, parts = wiki.pages(), []
    for start in range(0, len(pages), 4):
        parts.append(tmp_path / f"part{start}.xml")
        parts[-1].write_bytes(wiki.xml(pages[start : start + 4]))
    files = list(map(str, parts))
    corpora.import_corpus(Progress(), "alone", files)

    workers = {str(worker.pid): worker for worker in (start_worker(cores=1), start_worker(cores=1))}
    job = service.start(corpora.import_corpus, "Import", name="shared", files=files)
    wait_for(lambda: job.shards.filter(status=Status.DONE).count() >= 5)
    job.refresh_from_db()
    kill(workers[job.worker.rpartition(":")[2]])

    assert (ended(job).status, job.attempt) == (Status.DONE, 2), job.log_tail()
    assert files_of("shared") == files_of("alone")


def test_training_whose_worker_is_killed_ends_in_one_model(start_worker):
    wiki.import_selection("everything")
    worker = start_worker()
    params = {"selections": ["everything"], "preset": "paper", "changes": {"epochs": 100}}
    job = service.start(embeddings.train, "Train", name="model", **params)
    wait_for(Job.objects.filter(phase="Training").exists)
    kill(worker)
    assert not VectorModel.objects.filter(name="model").exists()

    start_worker()
    assert (ended(job).status, job.attempt) == (Status.DONE, 2), job.log_tail()
    assert "方法" in VectorModel.objects.get(name="model").vectors()
