"""Work that is under way holds its name and what it reads, and is retried only where that can help."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from common.errors import Outage
from common.progress import Progress
from corpora import service as corpora
from corpora.importing import pipeline
from corpora.models import Corpus
from corpora.rules import Rules
from embeddings import service
from embeddings.models import Benchmark, VectorModel
from jobs.models import Job, Status
from jobs.outcome import Outcome
from jobs.service import start
from tests.corpora import wiki
from tests.embeddings.conftest import add_model, small_vectors
from tests.jobs.helpers import finish_jobs


def refine(client, model, name="better", steps=("centre",)):
    return client.post(model.get_absolute_url(), {"name": name, "steps": steps})


def test_a_queued_job_holds_its_model_s_name_against_pages_and_commands(admin_client, model):
    refine(admin_client, model)
    assert "is taken by “Refine better”" in refine(admin_client, model).text
    with pytest.raises(CommandError, match="is taken by “Refine better”"):
        call_command("vectors", "refine", "better", "--from", "small")
    assert [job.status for job in finish_jobs()] == [Status.DONE]


def test_a_queued_import_holds_its_name_among_corpora_only(admin_client, model):
    def send():
        return admin_client.post("/corpora/import/", {"name": "w", "uploads": SimpleUploadedFile("a", b"x")})

    send()
    assert "is taken by “Import w”" in send().text
    assert refine(admin_client, model, "w").status_code == 302


def test_of_two_jobs_with_one_name_the_older_has_it(model):
    for _ in range(2):
        start(service.refine, "Refine", name="better", source="small", steps=["centre"])
    assert [job.status for job in finish_jobs()] == [Status.DONE, Status.FAILED]


def test_a_model_whose_name_was_taken_meanwhile_is_kept(db):
    def make():
        add_model("mine", small_vectors())
        return small_vectors(seed=1)

    assert service._create(Progress(), "mine", VectorModel.Origin.TRAINED, make)["name"] == "mine (2)"
    assert "準備" in VectorModel.objects.named("mine (2)").vectors()


def test_a_corpus_whose_name_was_taken_meanwhile_is_kept(db, monkeypatch):
    def build(*arguments, real=pipeline.build):
        Corpus.objects.create(name="testwiki", articles=0, categories=0, tokens=0, size=0)
        return real(*arguments)

    monkeypatch.setattr(pipeline, "build", build)
    wiki.import_corpus(sentences=2)
    assert len(Corpus.objects.named("testwiki (2)").store()) == wiki.ARTICLES


def test_the_subject_selections_pass_over_a_name_that_is_taken(db):
    corpus = wiki.import_corpus(sentences=2)
    corpora.create_selection("testwiki-文化", corpus, Rules())
    made = corpora.create_subject_selections(corpus)
    assert "testwiki-文化 (2)" in [selection.name for selection in made]
    assert corpora.create_subject_selections(corpus) == made


@pytest.mark.parametrize("page", ["refine", "lab", "concept_experiment"])
def test_a_model_stays_while_a_job_needs_it(admin_client, model, concepts, page):
    if page == "refine":
        refine(admin_client, model)
    else:
        admin_client.post(reverse(f"embeddings:{page}"), {"models" if page == "lab" else "model": model.pk})
    delete = reverse("embeddings:delete", args=[model.pk])
    assert "“small” was not deleted" in admin_client.post(delete, follow=True).text
    Job.objects.get().cancel()
    assert "small was deleted" in admin_client.post(delete, follow=True).text


def test_a_benchmark_stays_while_a_job_needs_it(admin_client, model):
    pairs = Benchmark.objects.create(name="p", kind="pairs", size=1, rows=[["犬", "猫", 1]])
    admin_client.post(reverse("embeddings:lab"), {"models": model.pk, "pairs": pairs.pk})
    page = admin_client.post(reverse("embeddings:delete_benchmark", args=[pairs.pk]), follow=True)
    assert "“p” was not deleted" in page.text


def test_the_concept_dictionary_stays_while_a_job_needs_it(admin_client, model, concepts):
    refine(admin_client, model, steps=["children"])
    assert "was not deleted" in admin_client.post(reverse("embeddings:remove_concepts"), follow=True).text


def offers_retry(client):
    return "/retry/" in client.get(Job.objects.latest("pk").get_absolute_url()).text


def test_a_bad_file_is_not_offered_a_retry(admin_client, settings):
    (settings.IMPORT_DIR / "notes.txt").write_text("no vectors")
    admin_client.post(reverse("embeddings:import"), {"name": "m", "server_files": "notes.txt"})
    finish_jobs()
    assert not offers_retry(admin_client)


def test_an_outage_is_offered_a_retry(admin_client, model):
    refine(admin_client, model)
    job = Job.objects.get()
    job.claim("test")
    job.finish(Outcome.failure(Outage("The disk is full.")))
    assert offers_retry(admin_client)


@pytest.mark.parametrize(
    "change", [VectorModel.remove, lambda _: add_model("better", small_vectors())], ids=["source", "name"]
)
def test_a_cancelled_job_is_not_retried_once_it_could_only_fail(admin_client, model, change):
    refine(admin_client, model)
    job = Job.objects.get()
    job.cancel()
    assert offers_retry(admin_client)
    change(model)
    assert not offers_retry(admin_client)
    admin_client.post(f"/jobs/{job.pk}/retry/")
    assert not Job.objects.active().exists()


@pytest.mark.parametrize("change", [{"epochs": 40}, {"dimensions": 1000}, {"window": 30}])
def test_the_estimate_follows_the_settings(admin_client, settings, change):
    settings.CORES = 1

    def minutes(changes):
        page = admin_client.get(
            reverse("embeddings:estimate"), {"tokens": 4 * 10**6, "preset": "default"} | changes
        )
        return int(re.search(r"roughly (\d+) min", page.text)[1])

    assert minutes(change) > minutes({})


def test_a_training_that_its_settings_make_long_takes_turns(admin_client, settings):
    settings.CORES = 1
    selection = wiki.import_selection(sentences=2)
    type(selection).objects.update(tokens=200_000)
    form = {"name": "m", "selection": selection.pk, "preset": "default", "epochs": 200, "dimensions": 1000}
    admin_client.post(reverse("embeddings:train"), form)
    assert Job.objects.get().large
