import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from corpora import service
from corpora.models import Corpus, Selection
from corpora.rules import Rules
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs


@pytest.fixture
def client(client, admin):
    client.force_login(admin)
    return client


def url(name, row):
    return reverse(f"corpora:{name}", args=[row.pk])


def test_a_dump_is_imported_partly_by_upload_and_partly_from_the_import_folder(client, settings):
    xml, *others = wiki.write_dump(settings.IMPORT_DIR, sentences=2)
    upload = SimpleUploadedFile(xml.name, xml.read_bytes())
    client.post(
        "/corpora/import/", {"name": "w", "uploads": upload, "server_files": [p.name for p in others]}
    )
    (job,) = finish_jobs()
    corpus = Corpus.objects.get()
    assert (corpus.articles, corpus.categories) == (wiki.ARTICLES, len(wiki.PARENTS))
    assert "Redirects" in client.get(job.result["url"]).text
    assert all(path.exists() for path in others)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x89PNG\0\1", "is not a dump"), (wiki.xml(wiki.pages(2))[:-900], "is truncated")],
)
def test_a_bad_file_is_explained_and_leaves_nothing(client, settings, content, cause):
    client.post("/corpora/import/", {"name": "w", "uploads": SimpleUploadedFile("a.xml", content)})
    (job,) = finish_jobs()
    assert cause in client.get(job.get_absolute_url()).text
    assert not Corpus.objects.exists()
    assert not [
        path for part in ("corpora", "work", "uploads") for path in settings.DATA_DIR.glob(f"{part}/*")
    ]


def test_a_taken_name_is_refused_before_the_job_starts(client, corpus):
    response = client.post(
        "/corpora/import/", {"name": corpus.name, "uploads": SimpleUploadedFile("a", b"x")}
    )
    assert "is taken" in response.text
    assert not finish_jobs()


def test_the_tree_gives_a_level_at_a_time_and_searches(client, corpus):
    def names(**query):
        return [node.name for node in client.get(url("categories", corpus), query).context["nodes"]]

    assert names() == ["主題別分類"]
    assert names(parent="文化") == ["宗教", "料理"]
    assert names(q="科学") == ["科学", "科学のスタブ"]
    assert names(q="物理額")[0] == "物理学"


def test_the_preview_counts_what_saving_gives(client, corpus):
    rules = {"include": "文化\r\n\r\nCategory:古代_史", "exclude": "宗教"}
    preview = client.post(url("preview", corpus), rules).context
    page = client.post(url("select", corpus), {**rules, "name": "s"}, follow=True)
    saved = Selection.objects.get()
    assert (saved.articles, saved.tokens) == (preview["articles"], preview["chosen"].tokens)
    assert (saved.articles, saved.categories) == (20, 5)
    assert f"?selection={saved.pk}" in page.text


def test_an_unknown_category_gets_near_names_and_saves_nothing(client, corpus):
    for view in ("preview", "select", "coverage", "trace"):
        assert "Did you mean 物理学" in client.post(url(view, corpus), {"include": "物理", "name": "s"}).text
    assert not Selection.objects.exists()


def test_patterns_apply_only_when_ticked(client, corpus):
    rules = {"include": "科学", "patterns": "*スタブ"}
    assert client.post(url("preview", corpus), rules).context["articles"] == 21
    assert client.post(url("preview", corpus), {**rules, "maintenance": "on"}).context["articles"] == 20


def test_an_article_is_traced_to_the_category_that_was_included(client, corpus):
    def trace(title):
        return client.post(
            url("trace", corpus), {"include": "主題別分類", "exclude": "技術", "title": title}, follow=True
        ).text

    assert "主題別分類 › 科学 › 物理学" in trace("物理学の話3")
    assert "not in this selection" in trace("機械の話1")
    assert "no article with that title" in trace("無い題")


def test_one_click_makes_the_ten_subject_selections_once(client, corpus):
    client.post(url("subjects", corpus))
    client.post(url("subjects", corpus))
    assert Selection.objects.count() == 10
    assert Selection.objects.named("testwiki-科学").articles == 20


def test_deleting_a_corpus_frees_its_files(client, corpus, django_capture_on_commit_callbacks):
    service.create_selection("s", corpus, Rules())
    assert client.get(url("delete", corpus)).status_code == 405
    with django_capture_on_commit_callbacks(execute=True):
        client.post(url("delete", corpus))
    assert not corpus.folder.exists()
    assert not Selection.objects.exists()


def test_missing_files_are_explained(client, corpus):
    shutil.rmtree(corpus.folder)
    assert "files are missing" in client.get(url("categories", corpus), follow=True).text


def test_the_list_takes_the_same_queries_for_more_selections(client, corpus, django_assert_max_num_queries):
    service.create_subject_selections(corpus)
    with django_assert_max_num_queries(7):
        client.get("/corpora/")


def test_markup_in_a_category_or_title_stays_text(client, tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text('{"title": "<img src=x>", "text": "雨が降る。", "categories": ["<img \\"a\\">"]}')
    client.post("/corpora/import/", {"name": "<img>", "uploads": file.open("rb")})
    finish_jobs()
    corpus = Corpus.objects.get()
    selection = service.create_selection("<img s>", corpus, Rules(include=['<img "a">']))
    for address in (url("categories", corpus), url("corpus", corpus), url("selection", selection)):
        page = client.get(address).text
        assert "&lt;img" in page
        assert page.count("<img") == page.count('<img src="/static/')


def test_a_teacher_is_kept_out(client, teacher):
    client.force_login(teacher)
    assert client.get("/corpora/").status_code == 403
