"""An attempt at an exam counts: who may sit it, how often, until when, and under what name."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import Attempt, Classroom, LateAnswer, Quiz
from tests.accounts.test_entry import account
from tests.classroom.helpers import Sitter, client_of, control, minutes, publish, results
from tests.questions.factory import questions

SETTINGS = {"title": "Exam", "mode": "exam", "reveal": "release", "furigana": "on", "allow_guests": "on"}


def new_exam(teacher, **fields):
    (question,) = questions(teacher, 1)
    client_of(teacher).post("/quizzes/new/", {**SETTINGS, "question": question.pk, **fields})
    return Quiz.objects.get()


def typed(moment):
    return f"{timezone.localtime(moment):%Y-%m-%dT%H:%M}"


def starts(client, quiz):
    return client.post(quiz.learner_path, {"name": "Mai"}).status_code == 302


@pytest.mark.parametrize("reveal", ["close", "finish"])
def test_whoever_had_the_key_at_the_close_does_not_sit_again_when_it_opens(teacher, learner, reveal):
    quiz = publish(teacher, mode="exam", reveal=reveal, closes_at=minutes(30), max_attempts=2)
    sitter = Sitter(quiz)
    sitter.finish()
    control(quiz, "close")
    control(quiz, "open")
    assert (starts(sitter.client, quiz), starts(client_of(learner), quiz)) == (False, True)


def test_nor_after_the_answers_are_hidden_again(teacher):
    quiz = publish(teacher, mode="exam", max_attempts=2)
    sitter = Sitter(quiz)
    sitter.finish()
    control(quiz, "release")
    control(quiz, "withhold")
    assert not starts(sitter.client, quiz)


def test_nor_after_the_closing_time_is_moved_in_the_settings(teacher):
    quiz = publish(teacher, mode="exam", reveal="close", closes_at=minutes(30), max_attempts=2)
    sitter = Sitter(quiz)
    sitter.finish()
    Quiz.objects.update(closes_at=timezone.now())
    later = {**SETTINGS, "max_attempts": 2, "closes_at": typed(minutes(60)), "exam_allows_guests": "on"}
    client_of(teacher).post(f"/quizzes/{quiz.pk}/settings/", later)
    assert (starts(sitter.client, quiz), starts(Client(), quiz)) == (False, True)


def test_a_second_attempt_survives_a_close_that_showed_nothing(teacher):
    quiz = publish(teacher, mode="exam", max_attempts=2)
    sitter = Sitter(quiz)
    sitter.finish()
    control(quiz, "close")
    control(quiz, "open")
    assert starts(sitter.client, quiz)


def test_opening_again_keeps_the_closing_time(teacher):
    planned = minutes(30)
    quiz = publish(teacher, closes_at=planned)
    for action in ("close", "close", "open"):
        control(quiz, action)
    assert quiz.closes_at == planned


def test_an_exam_that_shows_its_answers_at_the_close_opens_only_with_a_closing_time(teacher):
    quiz = publish(teacher, mode="exam", reveal="close", closes_at=minutes(-5))
    assert "Set a closing time" in control(quiz, "open").text
    assert "already passed" in control(quiz, "open", closes_at=typed(minutes(-2))).text
    later = typed(minutes(30))
    control(quiz, "open", closes_at=later)
    assert typed(quiz.closes_at) == later


@pytest.fixture
def reopened(teacher):
    sitter = Sitter(publish(teacher, mode="exam", minutes=10))
    sitter.finish()
    lifecycle.reopen(sitter.attempt, 5)
    sitter.attempt.refresh_from_db()
    return sitter


def test_extra_time_moves_the_end_of_a_reopened_attempt(reopened):
    gained = []
    for extra in (20, 20, 8, 0):
        lifecycle.give_extra_time(reopened.attempt.quiz, reopened.user, extra)
        gained.append((Attempt.objects.get().ends_at - reopened.attempt.ends_at) / timedelta(minutes=1))
    assert gained == [20, 20, 8, 0]


def test_closing_ends_a_reopened_attempt(reopened):
    control(reopened.attempt.quiz, "close")
    assert reopened.answer(0).status_code == 409


def test_an_attempt_reopened_after_the_close_can_be_closed_too(reopened, teacher):
    quiz = reopened.attempt.quiz
    control(quiz, "close")
    lifecycle.reopen(reopened.attempt, 5)
    assert "Close now" in client_of(teacher).get(quiz.get_absolute_url()).text
    control(quiz, "close")
    assert reopened.answer(0).status_code == 409


@pytest.mark.parametrize("guest", [False, True])
def test_after_a_password_reset_the_old_page_saves_nothing_and_the_new_one_does(teacher, learner, guest):
    quiz = publish(teacher, mode="exam")
    old, rightful = Sitter(quiz, user=None if guest else learner), Client()
    form = rightful.get(User.objects.get(pk=old.user.pk).reset_path()).url
    password = account("mai")["password1"]
    rightful.post(form, {**account("mai"), "new_password1": password, "new_password2": password})
    assert old.answer(0).status_code == 403
    assert (old.score, LateAnswer.objects.count()) == (0, 0)
    assert Sitter(quiz, client=rightful).answer(0).status_code == 200


def test_a_new_exam_takes_accounts_and_no_bare_name(teacher, learner):
    questions(teacher, 1)
    assert not client_of(teacher).get("/quizzes/new/").context["form"]["exam_allows_guests"].value()
    quiz = new_exam(teacher)
    assert (starts(Client(), quiz), starts(client_of(learner), quiz)) == (False, True)


@pytest.mark.parametrize("fields", [{"exam_allows_guests": "on", "allow_guests": ""}, {"mode": "practice"}])
def test_a_name_is_enough_for_practice_or_where_the_teacher_says_so(teacher, fields):
    assert starts(Client(), new_exam(teacher, **fields))


def test_a_class_s_exam_takes_its_members_and_no_name_made_up_after_it_began(teacher):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    quiz = new_exam(teacher, classroom=classroom.pk)
    mai, linh, mai_again = Client(), Client(), Client()
    for member in (mai, linh):
        member.post(classroom.learner_path, {"name": "Member"})
    assert starts(mai, quiz)
    mai_again.post(classroom.learner_path, {"name": "Mai"})
    assert (starts(linh, quiz), starts(mai_again, quiz)) == (True, False)


def shown_names(quiz):
    return {row.learner: row.name for row in results(quiz).context["learners"]}


def test_renaming_changes_no_name_in_the_results(teacher, learner):
    quiz = publish(teacher, mode="exam")
    renamer, mai = Sitter(quiz, user=learner), Sitter(quiz, "Mai")
    renamer.client.post("/account/", {"name": "Mai"})
    assert shown_names(quiz) == {learner: "learner", mai.user: "Mai"}
    assert "Now called Mai" in results(quiz).text


@pytest.mark.parametrize("name", ["Mai", "ｍａｉ"])
def test_whoever_had_a_name_first_keeps_it(teacher, learner, name):
    quiz = publish(teacher, mode="exam")
    mai = Sitter(quiz, "Mai")
    client_of(learner).post("/account/", {"name": name})
    Sitter(quiz, user=learner)
    assert shown_names(quiz) == {mai.user: "Mai", learner: f"{name} (2)"}


def test_a_name_that_ends_in_a_number_is_not_given_twice(teacher):
    quiz = publish(teacher)
    for name in ("Mai (2)", "Mai", "Mai", "Mai (3)"):
        Sitter(quiz, name)
    assert len(set(shown_names(quiz).values())) == 4


def test_more_attempts_give_none_to_whoever_has_had_the_key(teacher, learner):
    quiz = publish(teacher, mode="exam", reveal="finish")
    Sitter(quiz, user=learner).finish(True)
    client_of(teacher).post(
        f"/quizzes/{quiz.pk}/settings/", SETTINGS | {"reveal": "finish", "max_attempts": 2}
    )
    quiz.refresh_from_db()
    assert quiz.max_attempts == 2 and "answers are out" in lifecycle.refusal(quiz, Attempt.objects.get())


def test_the_results_mark_an_account_made_after_somebody_had_finished(teacher):
    quiz = publish(teacher, mode="exam")
    Sitter(quiz, "Mai").finish()
    Sitter(quiz, "Mai again").finish()
    assert results(quiz).text.count("Signed up after somebody had finished") == 1
