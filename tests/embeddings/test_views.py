import csv

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from embeddings import starter
from embeddings.models import Benchmark, Report, VectorModel
from tests.embeddings.conftest import add_model, small_vectors
from tests.jobs.helpers import finish_jobs


def test_admins_choose_what_teachers_see_but_cannot_hide_the_default(admin_client, model):
    def share(chosen, action):
        admin_client.post(reverse("embeddings:share", args=[chosen.pk]), {"action": action})
        return [offered.name for offered in VectorModel.objects.for_teachers()]

    bundled = starter.install()
    assert share(model, "hide") == ["starter"]
    assert share(bundled, "hide") == ["starter"]
    assert share(model, "default") == ["small", "starter"]
    assert share(bundled, "hide") == ["small"]
    starter.install()
    assert VectorModel.objects.default() == model


def test_deleting_the_default_frees_its_files_and_brings_the_starter_back(admin_client, model):
    bundled = starter.install()
    model.make_default()
    admin_client.post(reverse("embeddings:delete", args=[model.pk]))
    assert not model.folder.exists()
    assert VectorModel.objects.default() == bundled
    assert admin_client.post(reverse("embeddings:delete", args=[bundled.pk])).status_code == 404


def test_an_exported_model_can_be_uploaded_again(admin_client, model):
    text = b"".join(admin_client.get(reverse("embeddings:export", args=[model.pk])).streaming_content)
    for name in ("small", "copy"):
        admin_client.post(
            reverse("embeddings:import"), {"name": name, "uploads": SimpleUploadedFile("v.txt", text)}
        )
    assert len(finish_jobs()) == 1
    assert VectorModel.objects.named("copy").vectors().words == model.vectors().words


def test_uploaded_benchmarks_give_a_sortable_report_and_a_safe_csv(admin_client, model):
    noisy = add_model("=1+1", small_vectors(noise=30, seed=3))
    questions = "target,correct,wrong1,wrong2,wrong3\n準備,用意,犬,値段,走る\n"
    questions += "つかれた,くたびれた,驚いた,怒った,走った\n"
    for kind, text in (("questions", questions), ("pairs", "犬,猫,8\n犬,値段,1\n"), ("pairs", "no table")):
        file = SimpleUploadedFile(f"{len(text)}.csv", text.encode("cp932"))
        response = admin_client.post(reverse("embeddings:benchmarks"), {"kind": kind, "file": file})
    assert "two words and a score" in response.context["form"].errors["file"][0]
    chosen = dict(Benchmark.objects.values_list("kind", "pk"))
    admin_client.post(reverse("embeddings:lab"), {"models": [model.pk, noisy.pk], **chosen})
    finish_jobs()

    report = Report.objects.get()
    for order, names in (("-margin", ["small", "=1+1"]), ("margin", ["=1+1", "small"])):
        page = admin_client.get(report.get_absolute_url(), {"sort": order})
        assert [row["model"] for row in page.context["rows"]] == names
    assert "No clear winner" in page.text
    exported = admin_client.get(reverse("embeddings:export_report", args=[report.pk])).content
    rows = {row["model"]: row for row in csv.DictReader(exported.decode("utf-8-sig").splitlines())}
    assert rows.keys() == {"small", "'=1+1"}
    assert (rows["small"]["accuracy"], rows["small"]["spearman"]) == ("1.0", "1.0")


def test_the_explorer_sets_two_models_side_by_side(admin_client, model):
    other = add_model("other", small_vectors(seed=1))
    page = admin_client.get(
        reverse("embeddings:explorer"), {"word": "くたびれた", "first": model.pk, "second": other.pk}
    )
    assert all(
        "疲れる" in [point.normal_form for point in side["points"][1:3]] for side in page.context["sides"]
    )
    assert "疲れる" in page.context["shared"]
    missing = admin_client.get(reverse("embeddings:explorer"), {"word": "<b>冷蔵庫"})
    assert "no vector for “&lt;b&gt;冷蔵庫”" in missing.text


@pytest.mark.parametrize(
    ("tokens", "words"), [("3", "too little"), ("x", "too little"), ("700000000", " h ")]
)
def test_the_estimate_follows_the_size_of_the_text(admin_client, settings, tokens, words):
    settings.CORES = 1
    assert words in admin_client.get(reverse("embeddings:estimate"), {"tokens": tokens}).text


@pytest.mark.parametrize("page", ["models", "lab", "benchmarks", "explorer"])
def test_no_list_makes_more_queries_for_more_rows(admin_client, page):
    counts = []
    for number in range(2):
        add_model(f"model {number}", small_vectors())
        Report.objects.record(Report.Kind.COMPARISON, "report", {})
        Benchmark.objects.create(name=number, kind="pairs", size=0, rows=[])
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(reverse(f"embeddings:{page}")).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
