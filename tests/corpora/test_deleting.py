"""A corpus or selection stays for as long as some work needs it."""

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from common.errors import Outage
from corpora import service
from corpora.models import Corpus, Selection
from corpora.rules import Rules
from embeddings.models import VectorModel
from embeddings.trainer import pipeline
from jobs.models import Job
from jobs.outcome import Outcome
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs


@pytest.fixture
def selection(db):
    return wiki.import_selection("everything")


@pytest.fixture
def delete(client, admin):
    client.force_login(admin)

    def press(row):
        name = "corpora:delete" if isinstance(row, Corpus) else "corpora:delete-selection"
        return client.post(reverse(name, args=[row.pk]), follow=True).text

    return press


@pytest.fixture
def training(client, delete, selection):
    client.post(reverse("embeddings:train"), {"name": "m", "selection": selection.pk, "preset": "paper"})
    return Job.objects.get()


def test_a_queued_training_keeps_its_text_until_it_is_done(delete, selection, training):
    for row in (selection, selection.corpus):
        assert f"“{row.name}” was not deleted, because “Train m” still needs it" in delete(row)
    assert "“other” was deleted" in delete(service.create_selection("other", selection.corpus, Rules()))
    finish_jobs()
    delete(selection.corpus)
    assert not Corpus.objects.exists()
    assert "方法" in VectorModel.objects.named("m").vectors()


def test_a_failed_training_keeps_its_text_until_it_is_removed(client, delete, selection, training):
    training.finish(Outcome.failure(Outage("The disk is full.")))
    assert "was not deleted" in delete(selection)
    client.post(reverse("jobs:delete", args=[training.pk]))
    assert "was deleted" in delete(selection)


def test_an_experiment_keeps_its_corpus_until_it_is_cancelled(client, delete, selection):
    corpus = selection.corpus
    client.post(reverse("embeddings:subsets"), {"corpus": corpus.pk, "preset": "paper", "seed": 1})
    assert "was not deleted" in delete(corpus)
    Job.objects.get().cancel()
    assert "was deleted" in delete(corpus)


def test_a_command_keeps_its_text_only_while_it_runs(selection, monkeypatch, settings):
    def try_deleting_then_fail(*args):
        for command, name in (("selection", selection.name), ("corpus", selection.corpus.name)):
            with pytest.raises(CommandError, match="“Train m” still needs it"):
                call_command(command, "delete", name)
        raise Outage("The disk is full.")

    monkeypatch.setattr(pipeline, "learn", try_deleting_then_fail)
    with pytest.raises(CommandError, match="disk is full"):
        call_command("train", "m", "--selection", selection.name)
    (kept,) = (settings.DATA_DIR / "work").iterdir()
    call_command("selection", "delete", service.create_selection("other", selection.corpus, Rules()).name)
    assert kept.exists()
    call_command("selection", "delete", selection.name)
    assert not kept.exists()
    assert not Selection.objects.exists()
