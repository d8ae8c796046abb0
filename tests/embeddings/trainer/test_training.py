import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from common.errors import Cancelled, UserError
from common.progress import Progress
from corpora import service as corpora
from corpora.models import Corpus
from corpora.rules import Rules
from embeddings import service, starter
from embeddings.models import VectorModel, models_folder
from embeddings.trainer import pipeline, training
from tests import servers
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs


@pytest.fixture
def selection(db):
    return wiki.import_selection()


class Recorder(Progress):
    def __init__(self, stop_after=None):
        self.steps, self.stop_after, self.name = [], stop_after, ""

    def phase(self, name, total=None):
        self.name = name
        if name == "Training":
            self.total = total

    def advance(self, done=1):
        if self.name == "Training":
            if len(self.steps) == self.stop_after:
                raise Cancelled
            self.steps.append(done)


def test_the_paper_preset_has_toyotas_settings_and_no_refinement(selection, capsys):
    call_command("train", "toyota", "--selection", selection.name, "--preset", "paper", "--json")
    printed = json.loads(capsys.readouterr().out)
    vectors = VectorModel.objects.named("toyota").vectors()
    counts = selection.corpus.store().word_counts(selection.article_ids())
    assert (printed["words"], printed["dimensions"]) == (sum(n >= 20 for n in counts.values()), 100)
    expected = {"skip_gram": False, "window": 10, "min_count": 20, "epochs": 5}
    assert vectors.recipe["settings"].items() >= expected.items()
    assert vectors.raw is vectors
    assert vectors.count("方法") == counts["方法"]


def test_the_page_trains_a_refined_model_that_learnt_from_the_text(admin_client, selection):
    form = {"name": "mine", "selection": selection.pk, "preset": "default", "epochs": 8}
    response = admin_client.post(reverse("embeddings:train"), form)
    (job,) = finish_jobs()
    model = VectorModel.objects.named("mine")
    assert (response.url, job.result["url"]) == (job.get_absolute_url(), model.get_absolute_url())
    assert (model.recipe["steps"], model.recipe["settings"]["epochs"]) == (["centre", "retrofit"], 8)
    raw = model.vectors().raw
    assert raw.similarity("方法", "手段") > raw.similarity("方法", "雑誌")
    assert model.vectors().neighbours("辞書", 1)[0][0] == "辞典"


def test_the_default_keeps_the_starter_and_learns_the_selections_words(db, tmp_path):
    lines = [f"{fruit}の皮をむいて甘い実を食べる。" for fruit in ("林檎", "蜜柑", "ポポンタン", "マウス")]
    lines += [f"{tool}を使って板に穴を開ける。" for tool in ("ドリル", "錐", "金槌")]
    (tmp_path / "text.txt").write_text("\n".join(lines * 300))
    corpora.import_corpus(Progress(), "text", [str(tmp_path / "text.txt")])
    corpora.create_selection("all", Corpus.objects.get(), Rules())
    call_command("train", "heir", "--selection", "all")
    heir, base = VectorModel.objects.named("heir").vectors(), starter.vectors()
    assert set(heir.words) == {*base.words, "ポポンタン"}
    assert heir.similarity("準備", "用意") == pytest.approx(base.similarity("準備", "用意"), abs=0.002)
    assert heir.similarity("ポポンタン", "蜜柑") > heir.similarity("ポポンタン", "ドリル")
    assert heir.raw.similarity("マウス", "林檎") > base.raw.similarity("マウス", "林檎") + 0.2
    service.refine(Progress(), "again", "heir", ["centre", "retrofit"])
    assert np.array_equal(VectorModel.objects.named("again").vectors().matrix, heir.matrix)


@pytest.mark.parametrize("options", [["--from-nothing"], ["--dimensions", "50"]])
def test_training_from_nothing_knows_only_the_selection(selection, options):
    call_command("train", "own", "--selection", selection.name, "--steps", *options)
    vectors = VectorModel.objects.named("own").vectors()
    assert set(vectors.words) <= set(selection.corpus.store().word_counts(selection.article_ids()))
    assert vectors.similarity("方法", "手段") > vectors.similarity("方法", "雑誌") + 0.2


def test_progress_moves_within_an_epoch_and_covers_every_token(selection, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "chunk_count", lambda tokens, words: 4)
    progress = Recorder()
    pipeline.learn([selection.part()], training.PAPER, 1, tmp_path / "work", progress)
    assert len(progress.steps) == 4 * training.PAPER.epochs
    assert sum(progress.steps) == progress.total == selection.tokens * training.PAPER.epochs
    written = Counter(
        word for chunk in (tmp_path / "work").glob("chunk-*") for word in chunk.read_text().split()
    )
    assert written == selection.corpus.store().word_counts(selection.article_ids())


def test_an_interrupted_training_carries_on_from_its_checkpoint(selection, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(Cancelled):
        pipeline.learn([selection.part()], training.PAPER, 1, tmp_path / "work", Recorder(stop_after=3))
    progress = Recorder()
    vectors = pipeline.learn([selection.part()], training.PAPER, 1, tmp_path / "work", progress)
    assert len(progress.steps) == 2
    assert vectors.similarity("方法", "手段") > vectors.similarity("方法", "雑誌") + 0.2


def test_one_worker_repeats_exactly_with_the_same_seed(selection, tmp_path):
    first, again, other = (
        pipeline.learn([selection.part()], replace(training.PAPER, seed=seed), 1, tmp_path / name, Progress())
        for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )
    assert np.array_equal(first.matrix, again.matrix)
    assert not np.array_equal(first.matrix, other.matrix)


def test_a_selection_too_small_is_refused_and_leaves_nothing(db):
    tiny = corpora.create_selection("tiny", wiki.import_corpus(sentences=2), Rules(sample=2))
    with pytest.raises(CommandError, match=r"too small to train on.*Add categories"):
        call_command("train", "none", "--selection", tiny.name)
    assert not VectorModel.objects.exists()
    assert not models_folder().exists()


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"name": "starter"}, "is taken"),
        ({"name": " "}, "A name takes"),
        ({"selections": ["nothing"]}, "There is no selection"),
        ({"changes": {"window": 0}}, "window must be from 1"),
    ],
)
def test_mistakes_are_named_before_any_training(selection, params, message):
    with pytest.raises(UserError, match=message):
        service.train(Progress(), **{"name": "new", "selections": [selection.name]} | params)


def test_a_job_that_is_run_again_after_saving_keeps_its_one_model(selection):
    progress = Progress()
    results = [service.train(progress, "once", [selection.name], "paper") for _ in range(2)]
    assert results[0] == results[1]
    assert len(list(models_folder().iterdir())) == 1


TRAIN_AND_CANCEL = """
from jobs.service import start
from tests.servers import wait_for

def train(name, **changes):
    params = {"name": name, "selections": ["all"], "preset": "paper", "changes": changes}
    return Job.objects.filter(pk=start("embeddings.service.train", "Train", **params).pk)

quick = train("quick")
wait_for(lambda: not quick.get().is_active)
endless = train("endless", epochs=200, dimensions=1000, window=30)
wait_for(endless.filter(phase="Training").first).cancel()
wait_for(endless.filter(status="cancelled").exists)
"""


def test_a_worker_trains_and_cancels_through_a_real_redis(tmp_path):
    with servers.redis() as url, servers.App(tmp_path / "app", CELERY_BROKER_URL=url).migrated() as app:
        app.run("corpus", "import", "wiki", *wiki.write_dump(tmp_path / "dump"))
        app.run("selection", "create", "all", "--corpus", "wiki")
        app.spawn("worker")
        app.python(TRAIN_AND_CANCEL)
        assert {model["name"] for model in app.json("vectors", "list")} == {"starter", "quick"}
        assert len(list((app.folder / "models").iterdir())) == 1
