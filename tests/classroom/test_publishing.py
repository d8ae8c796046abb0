from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.test import Client

from quizgen.classroom.models import Classroom, Quiz
from quizgen.questions.models import Batch, Question
from tests.classroom.helpers import Sitter, client_of, publish
from tests.questions.factory import ITEMS, questions

SETTINGS = {
    "title": "Week 1",
    "mode": "practice",
    "reveal": "release",
    "furigana": "on",
    "allow_guests": "on",
}


def post_quiz(teacher, chosen, **settings):
    data = {**SETTINGS, "question": [question.pk for question in chosen], **settings}
    return client_of(teacher).post("/quizzes/new/", data, follow=True)


def ticked(teacher, query=""):
    offered = client_of(teacher).get(f"/quizzes/new/?{query}").context["offered"]
    return [question for question, is_ticked in offered if is_ticked]


def test_a_quiz_needs_no_class_and_a_stranger_gets_a_score_by_its_link(teacher):
    page = post_quiz(teacher, questions(teacher))
    quiz = Quiz.objects.get()
    assert page.context["link"] == f"http://testserver{quiz.learner_path}"
    result = Sitter(quiz).finish(True, False, True)
    assert "2 / 3" in result.text
    assert "preparation" in result.text


def test_links_use_the_school_s_address(teacher, settings):
    settings.PUBLIC_URL = "http://quiz.school.example"
    assert post_quiz(teacher, questions(teacher)).context["link"].startswith("http://quiz.school.example/q/")


def test_the_questions_linked_to_or_else_the_newest_batch_are_ticked(teacher):
    old, new = (questions(teacher, 2, batch=Batch.objects.create(owner=teacher)) for _ in range(2))
    assert ticked(teacher) == new
    assert ticked(teacher, f"batch={old[0].batch_id}") == old
    assert ticked(teacher, f"question={old[1].pk}&question=x&question={'9' * 30}") == old[1:]


@pytest.mark.parametrize("status", ["draft", "rejected"])
def test_only_approved_questions_reach_a_quiz(teacher, status):
    page = post_quiz(teacher, questions(teacher, 1) + questions(teacher, 1, status=status))
    assert "no longer approved" in page.text
    assert not Quiz.objects.exists()


def test_a_colleague_s_questions_and_classes_cannot_be_used(teacher, colleague):
    assert "question" in post_quiz(teacher, questions(colleague)).context["form"].errors
    theirs = Classroom.objects.create(teacher=colleague, name="3B")
    assert "classroom" in post_quiz(teacher, questions(teacher), classroom=theirs.pk).context["form"].errors


def test_a_question_that_would_reveal_another_is_left_out(teacher):
    mirror = replace(ITEMS[4], target=ITEMS[0].key.lemma)
    twins = Question.objects.add(teacher, [ITEMS[0], ITEMS[1], mirror, ITEMS[0]], status="approved")
    assert "is left out" in post_quiz(teacher, twins).text
    assert [question.item for question in Quiz.objects.get().questions.all()] == ITEMS[:2]


def test_times_are_read_in_the_school_s_time_zone(teacher, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    page = post_quiz(teacher, questions(teacher), opens_at="2099-04-01T09:00")
    assert Quiz.objects.get().opens_at == datetime(2099, 4, 1, 0, 0, tzinfo=UTC)
    assert "2099-04-01 09:00 JST" in page.text


@pytest.mark.parametrize(
    ("settings_", "field"),
    [
        ({"opens_at": "2099-04-01T09:00", "closes_at": "2099-04-01T08:00"}, "closes_at"),
        ({"closes_at": "2001-04-01T09:00"}, "closes_at"),
        ({"closes_at": "9999-12-31T23:59"}, "closes_at"),
        ({"mode": "exam", "reveal": "close"}, "closes_at"),
        ({"minutes": "0"}, "minutes"),
        ({"max_attempts": "-1"}, "max_attempts"),
    ],
)
def test_impossible_settings_are_explained_and_the_ticks_are_kept(teacher, settings_, field):
    chosen = questions(teacher)[1:]
    page = post_quiz(teacher, chosen, **settings_)
    assert list(page.context["form"].errors) == [field]
    assert [question for question, is_ticked in page.context["offered"] if is_ticked] == chosen


def test_editing_or_deleting_a_question_changes_neither_quiz_nor_results(teacher):
    quiz = publish(teacher, 2)
    sitter = Sitter(quiz)
    sitter.finish(True, True)
    edited, deleted = Question.objects.order_by("pk")
    edited.revise(ITEMS[7], teacher)
    Question.objects.filter(pk=deleted.pk).update(deleted=True)
    assert [question.item for question in quiz.questions.all()] == ITEMS[:2]
    assert sitter.score == 2
    assert "Edited since" in client_of(teacher).get(quiz.get_absolute_url()).text


def test_an_exam_that_has_begun_cannot_become_a_practice(teacher):
    quiz = publish(teacher, mode="exam")
    Sitter(quiz)
    client_of(teacher).post(f"/quizzes/{quiz.pk}/settings/", {**SETTINGS, "title": "Renamed"})
    quiz.refresh_from_db()
    assert (quiz.title, quiz.mode) == ("Renamed", "exam")


def test_a_quiz_prints_and_exports_for_its_teacher_only(teacher):
    url = f"/quizzes/{publish(teacher).pk}/handout/"
    assert "頑丈" in client_of(teacher).get(url, {"format": "print"}).text
    assert "attachment" in client_of(teacher).get(url, {"format": "gift"})["Content-Disposition"]
    assert Client().get(url).status_code == 302


def test_a_reported_question_that_cannot_be_used_again_is_named(client, teacher):
    kept, reported = questions(teacher, 2)
    reported.send_back("reported")
    client.force_login(teacher)
    page = client.get("/quizzes/new/", {"question": [kept.pk, reported.pk]})
    assert list(page.context["not_approved"]) == [reported] and reported.get_absolute_url() in page.text


def test_questions_beyond_a_quiz_s_limit_are_counted(client, teacher):
    batch = Batch.objects.create(owner=teacher)
    questions(teacher, 130, batch=batch)
    client.force_login(teacher)
    assert "the last 30 are not ticked" in client.get("/quizzes/new/", {"batch": batch.pk}).text
