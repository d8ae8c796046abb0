import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizgen.classroom.attempts import lifecycle, saving
from quizgen.classroom.models import Answer, Attempt, Classroom, Quiz
from quizgen.questions.models import QuestionVersion
from tests.classroom.helpers import Sitter, client_of, control, minutes, place, publish


def test_in_practice_the_first_choice_stands_and_is_explained(teacher):
    sitter = Sitter(publish(teacher, shuffle_questions=False))
    first = sitter.answer(0, right=False).json()
    assert first["right"] == [place(sitter.attempt.answers.first())] != [first["pick"]]
    assert "preparation" in first["note"]
    assert sitter.answer(0, right=True).json() == first
    assert sitter.score == 0


def test_in_an_exam_the_newest_choice_stands_however_the_requests_arrive(teacher):
    sitter = Sitter(publish(teacher, mode="exam"))
    now = saving.clock()
    assert sitter.send(0, 1, now - 900).json() == {"pick": 1}
    assert sitter.send(0, 2, now - 500).json() == {"pick": 2}
    assert sitter.send(0, 1, now - 900).json() == {"pick": 2}
    assert sitter.send(0, 3, 10**30).json() == {"pick": 3}
    assert sitter.send(0, 0).json() == {"pick": 0}


def test_saving_reads_the_answer_once_and_writes_it_and_its_history(teacher):
    sitter = Sitter(publish(teacher, mode="exam", exam_allows_guests=True))
    with CaptureQueriesContext(connection) as queries:
        assert sitter.send(0, 0).status_code == 200
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", *(["WITH"] if connection.vendor == "postgresql" else ["UPDATE", "INSERT"])]


@pytest.mark.parametrize(
    ("position", "pick"), [(3, 0), (-1, 0), (0, 4), (0, -1), ("x", 0), (0, ""), (10**30, 0)]
)
def test_an_option_that_is_not_there_saves_nothing(teacher, position, pick):
    assert Sitter(publish(teacher)).send(position, pick).status_code == 400
    assert not Answer.objects.exclude(choice=None).exists()


def test_a_ticket_is_good_for_one_attempt_in_one_session(teacher):
    quiz = publish(teacher)
    mai, other = Sitter(quiz), Sitter(quiz, "Linh")
    other.attempt = mai.attempt
    assert other.send(0, 0).status_code == 403
    other.ticket = mai.ticket
    assert other.send(0, 0).status_code == 403
    mai.client.post("/logout/")
    assert mai.send(0, 0).status_code == 403
    assert not Answer.objects.exclude(choice=None).exists()


def test_the_deadline_refuses_later_answers_and_grades_the_earlier(teacher):
    sitter = Sitter(publish(teacher, mode="exam", reveal="finish", minutes=5))
    assert sitter.attempt.ends_at - sitter.attempt.started_at == timedelta(minutes=5)
    sitter.answer(0)
    Attempt.objects.update(ends_at=timezone.now())
    assert [sitter.answer(0, right=False).status_code, sitter.answer(1).status_code] == [409, 409]
    assert "1 / 3" in sitter.client.get(sitter.url("attempt")).text


def test_a_teacher_reopens_an_attempt_even_after_closing(teacher):
    quiz = publish(teacher, mode="exam")
    sitter = Sitter(quiz)
    sitter.finish(True)
    control(quiz, "close")
    assert sitter.answer(1).status_code == 409
    client_of(teacher).post(f"/quizzes/{quiz.pk}/results/attempts/{sitter.attempt.pk}/", {"minutes": 5})
    control(quiz, "release")
    assert sitter.client.get(quiz.learner_path).url == sitter.url("attempt")
    assert sitter.answer(1).json().keys() == {"pick"}
    assert sitter.score == 2


def test_extra_time_is_for_one_learner_and_runs_past_the_close(teacher, learner):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(learner)
    quiz = publish(teacher, classroom=classroom, minutes=30, closes_at=minutes(10))
    client_of(teacher).post(quiz.get_absolute_url(), {"learner": learner.pk, "minutes": 15})
    assert Sitter(quiz, user=learner).attempt.ends_at == quiz.closes_at + timedelta(minutes=15)
    assert quiz.deadline(timezone.now(), 0) == quiz.closes_at


def test_extra_time_moves_the_deadline_of_an_attempt_under_way(teacher):
    quiz = publish(teacher, minutes=10)
    slow, other = Sitter(quiz), Sitter(quiz, "Linh")
    client_of(teacher).post(quiz.get_absolute_url(), {"learner": slow.user.pk, "minutes": 5})
    lengths = [attempt.ends_at - attempt.started_at for attempt in Attempt.objects.order_by("pk")]
    assert lengths == [timedelta(minutes=15), timedelta(minutes=10)]
    control(quiz, "close")
    assert [slow.answer(0).status_code, other.answer(0).status_code] == [200, 409]


@pytest.mark.parametrize(
    ("field", "offset", "reason"), [("opens_at", 5, "not opened"), ("closes_at", -5, "closed")]
)
def test_nobody_starts_outside_the_quiz_s_hours(client, teacher, field, offset, reason):
    quiz = publish(teacher, **{field: minutes(offset)})
    assert reason in client.post(quiz.learner_path, {"name": "Mai"}).text
    assert not Attempt.objects.exists()
    control(quiz, "open")
    assert Sitter(quiz).attempt.is_running


@pytest.mark.parametrize(("settings_", "allowed"), [({"mode": "exam"}, 1), ({"max_attempts": 2}, 2), ({}, 3)])
def test_attempts_are_limited(teacher, learner, settings_, allowed):
    quiz, client = publish(teacher, **settings_), client_of(learner)
    for _ in range(3):
        client.post(quiz.learner_path)
        lifecycle.finish(Attempt.objects.latest("pk"))
    assert Attempt.objects.count() == allowed


def test_an_exam_cannot_be_retaken_once_its_answers_are_out(teacher):
    quiz = publish(teacher, mode="exam", max_attempts=2)
    sitter = Sitter(quiz)
    sitter.finish()
    control(quiz, "release")
    assert "cannot be taken again" in sitter.client.post(quiz.learner_path).text


@pytest.mark.django_db(transaction=True)
def test_starts_at_the_same_instant_make_one_attempt(teacher, learner):
    quiz = publish(teacher)

    def start(_):
        try:
            return lifecycle.start(quiz, learner, None).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, range(4)))) == 1
    assert Answer.objects.count() == 3


def test_shuffling_differs_between_learners_unless_it_is_off(teacher):
    def deal(quiz):
        return list(Sitter(quiz).attempt.answers.values_list("question__number", "layout"))

    shuffled = publish(teacher, 20)
    one, other = deal(shuffled), deal(shuffled)
    assert [number for number, _ in one] != [number for number, _ in other]
    assert sorted(one) != sorted(other)
    fixed = publish(teacher, 2, shuffle_questions=False, shuffle_options=False)
    assert deal(fixed) == deal(fixed) == list(fixed.questions.values_list("number", "layout"))


def everything_sent_to(sitter):
    urls = [sitter.url("attempt"), sitter.url("attempt_state"), "/learn/", "/learn/review/"]
    text = "".join(sitter.client.get(url).text for url in [*urls, f"/learners/{sitter.user.pk}/export/"])
    return re.sub(r'\w{64}|"now": \d+', "", text)


def move_every_key(quiz):
    for question in quiz.questions.all():
        item = replace(question.item, answer=(question.item.answer + 1) % 4, meaning="another meaning")
        QuestionVersion.objects.filter(pk=question.version_id).update(data=item.to_json())
        question.accepted = 1 << item.answer
        question.save()


@pytest.mark.parametrize(
    ("mode", "answers", "handed_in"), [("practice", 0, False), ("exam", 3, False), ("exam", 3, True)]
)
def test_nothing_that_a_learner_is_sent_depends_on_the_key(teacher, mode, answers, handed_in):
    quiz = publish(teacher, mode=mode)
    sitter = Sitter(quiz)
    for position in range(answers):
        assert sitter.answer(position).json().keys() == {"pick"}
    if handed_in:
        sitter.finish()
    before = everything_sent_to(sitter)
    move_every_key(quiz)
    assert everything_sent_to(sitter) == before
    assert "preparation" not in before


def test_an_exam_s_answers_come_and_go_with_the_teacher_s_release(teacher):
    quiz = publish(teacher, mode="exam")
    done, busy = Sitter(quiz), Sitter(quiz, "Linh")
    done.finish(True, True, False)
    control(quiz, "release")
    assert "2 / 3" in everything_sent_to(done)
    assert "preparation" not in everything_sent_to(busy)
    control(quiz, "withhold")
    assert not re.search("2 / 3|preparation|words? (is|are) waiting", everything_sent_to(done))


def test_answers_at_the_close_wait_for_whoever_has_extra_time(teacher):
    quiz = publish(teacher, mode="exam", reveal="close", closes_at=minutes(10))
    done, slow = Sitter(quiz), Sitter(quiz, "Linh")
    lifecycle.give_extra_time(quiz, slow.user, 10)
    done.finish(True)
    assert not done.attempt.is_revealed
    control(quiz, "close")
    assert not done.attempt.is_revealed
    slow.finish()
    assert done.attempt.is_revealed


@pytest.mark.parametrize(("furigana", "before", "after"), [("off", 0, 0), ("on", 1, 1), ("after", 0, 1)])
def test_furigana_is_sent_only_when_it_is_to_be_shown(teacher, furigana, before, after):
    sitter = Sitter(publish(teacher, 1, furigana=furigana))
    assert sitter.page.text.count("じゅんび") == before
    assert sitter.answer(0).json()["stem"].count("じゅんび") == after


def test_a_teacher_s_trial_stays_out_of_the_results(teacher, colleague):
    quiz = publish(teacher, opens_at=minutes(60))
    trial = Sitter(quiz, user=teacher)
    assert "3 / 3" in trial.finish(True, True, True).text
    assert "No answers yet" in trial.client.get(f"/quizzes/{quiz.pk}/results/").text
    assert client_of(colleague).post(quiz.learner_path).status_code == 403


def test_deleting_a_quiz_ends_its_link_and_attempts(teacher):
    quiz = publish(teacher)
    sitter = Sitter(quiz)
    client_of(teacher).post(f"/quizzes/{quiz.pk}/delete/")
    assert not Quiz.objects.exists()
    assert [Client().get(quiz.learner_path).status_code, sitter.send(0, 0).status_code] == [404, 400]
