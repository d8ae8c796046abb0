"""Slow orders and big imports, which run as jobs."""

import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from jobs import housekeeping, service
from jobs.models import Job
from jobs.outcome import Outcome
from jobs.running import JobProgress, perform
from lexicon import ruby, wordbook
from quizgen.questions.background import batches, imports
from quizgen.questions.models import Batch, Question, QuestionQuerySet
from tests.classroom.helpers import client_of
from tests.jobs import work
from tests.jobs.conftest import bench, ended, start_worker  # noqa: F401
from tests.jobs.helpers import finish_jobs

MAKE, IMPORT = "/questions/make/", "/questions/bank/import/"
BIG = imports.ROWS_AT_ONCE + 1


def senses(count):
    return [own[0] for own in list(wordbook.load().by_id.values())[::20][:count]]


def passage(sentences=150):
    return "\n".join(re.sub("[【】]", "", ruby.plain(sense.sentence)) for sense in senses(sentences))


def table(rows=BIG, last=""):
    lines = [
        f"訳,{number}回休んだ【訳】を話した。,理由,日数,感想,授業,第{number % 2}課" for number in range(rows)
    ]
    text = "\n".join(["target,sentence,correct,wrong1,wrong2,wrong3,tags", *lines, last])
    return SimpleUploadedFile("期末.csv", text.encode())


def send_passage(client, **fields):
    return client.post(MAKE, {"source": "passage", "passage": passage(), "seed": 1} | fields)


def items(batch):
    return [question.item for question in batch.questions.order_by("pk")]


def test_a_few_questions_from_a_long_passage_come_at_once(desk):
    assert send_passage(desk, count=20).url == Batch.objects.get().get_absolute_url()
    assert not Job.objects.exists()


def test_an_order_that_proves_slow_moves_to_a_job(desk, monkeypatch):
    monkeypatch.setattr(batches, "WORDS_TRIED_AT_ONCE", 5)
    assert "waiting" in send_passage(desk, count=20).url and not Batch.objects.exists()


@pytest.mark.parametrize("source", ["passage", "level", "words"])
def test_a_job_makes_what_the_page_would_have(desk, monkeypatch, source):
    words = "\n".join([*(sense.spelling for sense in senses(12)), "ぬぽぽ", "人気（にんき）", "京都大学前"])

    def order():
        sent = send_passage(desk, source=source, level="N3", words=words, count=15)
        return (desk.post(sent.url, {"examples": 1}) if source == "words" else sent).url

    order()
    monkeypatch.setattr(batches, "QUESTIONS_AT_ONCE", 0)
    url = order()
    finish_jobs()
    first, second = Batch.objects.order_by("pk")
    assert desk.get(url).url == second.get_absolute_url()
    assert items(first) == items(second) != []
    for name in ("title", "asked", "left_out", "passage", "model_name"):
        assert getattr(first, name) == getattr(second, name)


def test_the_page_shows_progress_and_a_teacher_who_left_finds_the_result(desk):
    url = send_passage(desk).url
    assert "No worker is running" in desk.get(url).text
    Job.objects.update(status="running", done=2, total=5, seconds_left=30)
    assert 'value="40"' in (page := desk.get(url).text) and "left" in page
    Job.objects.update(status="queued")
    finish_jobs()
    assert url in desk.get(MAKE).text
    assert desk.get(url, headers={"HX-Request": "true"})["HX-Refresh"]
    assert desk.get(url).url == Batch.objects.get().get_absolute_url()
    assert url not in desk.get(MAKE).text


def test_nobody_else_sees_the_text(desk, admin):
    send_passage(desk)
    [job] = finish_jobs()
    other = client_of(admin)
    for path in ("/jobs/", f"/jobs/{job.pk}/", f"/jobs/{job.pk}/log/", f"{MAKE}?job={job.pk}"):
        assert passage()[:6] not in other.get(path).getvalue().decode()


def test_a_cancel_gives_the_form_back_as_it_was(desk):
    upload = SimpleUploadedFile("本文.txt", passage().encode())
    url = send_passage(desk, passage="", passage_file=upload, count=77, mix=["reading", "cloze"]).url
    page = desk.post(url, follow=True)
    assert "Cancelled" in page.text and not finish_jobs()
    form = page.context["form"]
    assert (form["count"].value(), form["mix"].value()) == ("77", ["reading", "cloze"])
    assert passage()[:10] in form["passage"].value()


def test_a_model_that_went_meanwhile_is_named_as_the_cause(desk, model):
    url = send_passage(desk).url
    model.remove()
    finish_jobs()
    page = desk.get(url, follow=True).text
    assert "no longer offered" in page and passage()[:10] in page


def test_a_teacher_cannot_queue_without_end(desk, colleague):
    urls = [send_passage(desk).url, desk.post(IMPORT, {"file": table()}).url]
    refused = send_passage(desk, seed=2).text
    assert "2 jobs under way" in refused and passage()[:10] in refused
    assert "2 jobs under way" in desk.post(IMPORT, {"file": table(BIG + 1)}).text
    assert send_passage(client_of(colleague)).status_code == 302
    desk.post(urls[0])
    assert send_passage(desk).status_code == 302


def test_a_big_import_is_tagged_and_reports_what_the_bank_had(desk):
    desk.post(IMPORT, {"file": table(3)})
    url = desk.post(IMPORT, {"file": table(), "tags": "期末, 第1課"}).url
    finish_jobs()
    assert "3 questions were already" in desk.get(url, follow=True).text
    batch = Batch.objects.latest("pk")
    assert batch.title == "期末" and batch.questions.filter(tags__name="期末").count() == BIG - 3
    assert batch.questions.filter(tags__name="第0課").count() == BIG // 2 - 1


def test_a_big_import_s_mistakes_come_back_in_the_reader_s_language(desk):
    url = desk.post(IMPORT, {"file": table(last="訳,,理由,理由,感想,授業"), "tags": "期末"}).url
    finish_jobs()
    page = desk.get(url, follow=True).text
    assert f"Row {BIG + 2}: Two of the options are the same." in page and 'value="期末"' in page
    assert "Two of the options" not in desk.get(url, follow=True, headers={"Accept-Language": "ja"}).text
    assert not Question.objects.exists()


def test_a_cancel_at_the_last_moment_saves_nothing(desk, monkeypatch):
    url = desk.post(IMPORT, {"file": table()}).url
    composed = imports._composed
    monkeypatch.setattr(imports, "_composed", lambda *given: (composed(*given), desk.post(url))[0])
    assert [job.status for job in finish_jobs()] == ["cancelled"] and not Batch.objects.exists()


def test_a_fault_while_saving_leaves_no_half_batch(desk, monkeypatch):
    send_passage(desk)
    monkeypatch.setattr(QuestionQuerySet, "add", None)
    assert [job.status for job in finish_jobs()] == ["failed"] and not Batch.objects.exists()


def test_a_job_that_is_killed_after_saving_does_not_run_again(desk):
    send_passage(desk)
    job = Job.objects.get()
    job.claim("test")
    perform(job.pk, job.attempt, JobProgress)
    job.settle(Outcome("killed"))
    assert not finish_jobs() and Batch.objects.count() == 1


def test_a_job_s_copy_of_the_text_goes_after_a_week(desk):
    desk.post(send_passage(desk).url)
    desk.post(send_passage(desk).url)
    old, recent = Job.objects.order_by("pk")
    Job.objects.filter(pk=old.pk).update(finished=timezone.now() - timedelta(days=8))
    housekeeping.tidy()
    assert list(Job.objects.all()) == [recent]


def test_teachers_take_turns_on_a_real_worker_and_hold_up_no_other_job(
    start_worker,  # noqa: F811
    bench,  # noqa: F811
    desk,
    teacher,
    colleague,
):
    start_worker()
    bench.hold(0)
    held = [
        service.start(work.deaf, "Held", owner=colleague.pk, folder=bench.folder, name=0) for _ in range(4)
    ]
    bench.started(0, times=4)
    url = send_passage(desk).url
    other = service.start(work.squares, "Squares", folder=bench.folder, numbers=[3])
    assert ended(other).status == "done" and Job.objects.get(owner=teacher).status == "queued"
    bench.release(0)
    assert {ended(job).status for job in (*held, Job.objects.get(owner=teacher))} == {"done"}
    assert desk.get(url).url == Batch.objects.get().get_absolute_url()


def test_the_same_order_sent_again_leads_to_the_job_that_is_under_way(desk):
    order = {"source": "level", "level": "N3", "count": 150}
    assert (
        desk.post(MAKE, order).url
        == desk.post(MAKE, order).url
        != desk.post(MAKE, order | {"count": 151}).url
    )
    assert Job.objects.count() == 2


def test_two_orders_of_one_level_at_once_give_different_words(desk, monkeypatch):
    monkeypatch.setattr(batches, "QUESTIONS_AT_ONCE", 0)
    order = {"source": "level", "level": "N5", "pos": "adverb", "count": 6}
    for seed in (1, 2):
        desk.post(MAKE, order | {"seed": seed})
    finish_jobs()
    assert Question.objects.count() == Question.objects.values("target").distinct().count() == 12
    desk.post(MAKE, order | {"seed": 2})
    finish_jobs()
    _, second, again = Batch.objects.order_by("pk")
    assert items(second) == items(again)


def test_an_import_that_was_refused_is_not_called_done(desk):
    desk.post(IMPORT, {"file": table(last="訳,休んだ【訳】,理由")})
    finish_jobs()
    assert "Nothing added" in desk.get(MAKE).text
    page = desk.get(f"{IMPORT}?job={Job.objects.get().pk}").text
    assert f"Row {BIG + 2}: These cells are empty or missing: wrong1, wrong2, wrong3." in page
