import csv

import pytest
from django.urls import reverse

from common.progress import Progress
from embeddings.lab import service, subsets
from embeddings.models import Report, VectorModel
from embeddings.trainer import pipeline
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs


@pytest.fixture
def corpus(db):
    return wiki.import_corpus()


def test_the_plan_has_the_papers_subsets_and_a_control_of_equal_size_for_each_category(corpus):
    store = corpus.store()
    planned = subsets.plan(store, subsets.usual_groups(store), seed=1)
    assert [len(subset.articles) for subset in planned[:5]] == [120, 90, 60, 30, 12]
    assert [subset.kind for subset in planned[5::2]] == ["category"] * 10 + ["combination"] * 3
    for chosen, control in zip(planned[5::2], planned[6::2], strict=True):
        assert store.count_tokens(control.articles) == pytest.approx(
            store.count_tokens(chosen.articles), abs=store.token_counts.max() / 2
        )
        assert set(control.articles) != set(chosen.articles)


def test_one_job_reports_every_subset(admin_client, corpus, concepts):
    form = {"corpus": corpus.pk, "groups": "科学\n技術 ＋ 自然\n科学のスタブ", "preset": "paper", "seed": 1}
    admin_client.post(reverse("embeddings:subsets"), form)
    (job,) = finish_jobs()
    report = Report.objects.get()
    assert job.result["url"] == report.get_absolute_url()
    rows = {row["model"]: row for row in report.figures["models"]}
    assert (rows["100%"]["articles"], rows["科学"]["articles"], rows["技術+自然"]["articles"]) == (
        120,
        20,
        20,
    )
    assert rows["100%"]["vocabulary"] > rows["10%"]["vocabulary"]
    assert "10% + concepts" in rows
    assert [duel["model"] for duel in report.figures["duels"]] == ["科学", "技術+自然"]
    assert "科学のスタブ" in report.figures["too_small"]
    assert not VectorModel.objects.exists()

    assert "random sample of its size" in admin_client.get(report.get_absolute_url()).text
    exported = admin_client.get(reverse("embeddings:export_report", args=[report.pk])).content
    assert [row["model"] for row in csv.DictReader(exported.decode("utf-8-sig").splitlines())] == list(rows)


def test_finished_subsets_are_not_trained_again(corpus, monkeypatch):
    progress = Progress()
    first = service.subset_experiment(progress, corpus.name, groups=[])
    monkeypatch.delattr(pipeline, "learn")
    assert service.subset_experiment(progress, corpus.name, groups=[])["models"] == first["models"]


def test_an_unknown_category_is_caught_on_the_form(admin_client, corpus):
    form = {"corpus": corpus.pk, "groups": "物理", "preset": "paper", "seed": 1}
    assert (
        "物理学" in admin_client.post(reverse("embeddings:subsets"), form).context["form"].errors["groups"][0]
    )


def test_plus_signs_in_a_name_are_not_a_combination():
    assert subsets.parse_groups(["C++", "", "科学+技術"]) == [["C++"], ["科学", "技術"]]
