import numpy as np
import pytest
from django.urls import reverse

from common.errors import UserError
from common.progress import Progress
from corpora import service as corpora
from corpora.models import Corpus, Selection
from corpora.rules import Rules
from embeddings import service
from embeddings.field import record, shifts
from embeddings.models import VectorModel
from embeddings.store import Vectors
from jobs.models import Job
from jobs.service import run
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs

PAGE = "embeddings:from_category"


def test_one_page_goes_from_a_dump_and_a_category_to_a_model_for_teachers(admin_client, settings):
    files = [path.name for path in wiki.write_dump(settings.IMPORT_DIR)]
    admin_client.post(reverse(PAGE), {"category": "技術", "depth": 3, "text": "files", "server_files": files})
    (job,) = finish_jobs()
    model = VectorModel.objects.for_teachers().get(name="技術")
    assert job.result["url"] == model.get_absolute_url()
    assert Corpus.objects.get().articles == Selection.objects.get().articles == wiki.ARTICLES_A_THEME
    assert ">部品</a>" in admin_client.get(reverse("embeddings:field", args=[model.pk])).text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"category": "物理"}, "Did you mean 物理学"),
        ({"depth": 0}, "take no article"),
        ({"text": "wikipedia"}, "needs a contact"),
        ({"text": "files"}, "Upload a file"),
    ],
)
def test_the_page_names_a_mistake_before_any_work(admin_client, typed, message):
    form = {"category": "科学", "depth": 3, "text": wiki.import_corpus(sentences=2).pk} | typed
    assert message in admin_client.post(reverse(PAGE), form).text
    assert not Job.objects.exists()


def test_the_models_page_gives_an_older_model_its_field_once(admin_client):
    selection = wiki.import_selection(sentences=16)
    service.train(Progress(), "old", [selection.name], "paper")
    model = VectorModel.objects.get()
    (model.folder / record.FILE).unlink()
    assert "checked" in admin_client.get(reverse("embeddings:field", args=[model.pk])).text
    for _ in range(2):
        admin_client.post(reverse("embeddings:add_field", args=[model.pk]), {"selections": selection.pk})
    assert len(finish_jobs()) == 1
    assert model.field().words


def test_the_word_that_changed_company_comes_first():
    words = [f"{kind}{number}" for kind in "獣機" for number in range(15)]
    random = np.random.default_rng(0)
    general = np.repeat(random.normal(size=(2, 30)), 15, axis=0) + 0.2 * random.normal(size=(30, 30))
    own = general.copy()
    own[0] = general[15:].mean(axis=0)
    (shift,) = shifts.greatest(words, Vectors(words, own), Vectors(words, general, [99] * 30), 1)
    assert (shift.word, shift.here[0][0], shift.there[0][0]) == ("獣0", "機", "獣")


def test_a_category_that_a_corpus_has_in_part_is_refused(admin_client, tmp_path):
    files = list(map(str, wiki.write_dump(tmp_path, sentences=2)))
    corpora.import_corpus(Progress(), "part", files, {"include": ["物理学"]})
    corpus = Corpus.objects.get()
    assert ">物理学</dd>" in admin_client.get(corpus.get_absolute_url()).text
    page = admin_client.get(reverse(PAGE))
    assert "(only 物理学)" in page.text and page.context["form"]["text"].initial == "wikipedia"
    form = {"category": "科学", "depth": 3, "text": corpus.pk}
    assert "has only a part of “科学”" in admin_client.post(reverse(PAGE), form).text
    assert admin_client.post(reverse(PAGE), form | {"category": "物理学"}).status_code == 302
    assert corpora.rests([corpora.create_selection("s", corpus, Rules(["物理学"]))]) == []


def test_what_the_work_made_for_itself_stays_until_it_ends(db, tmp_path, monkeypatch):
    def learn(*arguments, real=service.pipeline.learn):
        for doomed in (Selection.objects.get(), Corpus.objects.get()):
            with pytest.raises(UserError, match="was not deleted"):
                corpora.delete(doomed)
        Selection.objects.all().delete()
        return real(*arguments)

    monkeypatch.setattr(service.pipeline, "learn", learn)
    files = list(map(str, wiki.write_dump(tmp_path)))
    run(service.from_category, "Train", name="m", category="技術", depth=3, files=files)
    assert VectorModel.objects.named("m").field().words
