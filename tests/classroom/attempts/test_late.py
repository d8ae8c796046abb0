import io

import pytest
from django.utils import timezone
from python_calamine import CalamineWorkbook

from quizgen.classroom.attempts import lifecycle, saving
from quizgen.classroom.models import Attempt, LateAnswer
from tests.classroom.helpers import Sitter, client_of, control, place, publish, results
from tests.study.helpers import cards


@pytest.fixture
def quiz(teacher):
    return publish(teacher, mode="exam", minutes=1)


def run_out():
    Attempt.objects.update(ends_at=timezone.now())


@pytest.fixture
def sitter(quiz):
    """One answer came in time, and two were given in time and came late."""
    sitter = Sitter(quiz)
    sitter.answer(0)
    given_at = saving.clock() - 1
    run_out()
    for answer in sitter.attempt.answers.all()[1:]:
        assert sitter.send(answer.position, place(answer), given_at).status_code == 409
    return sitter


def settle(quiz, action, **fields):
    data = {"action": action, "seen": LateAnswer.objects.latest("pk").pk, **fields}
    return client_of(quiz.teacher).post(f"/quizzes/{quiz.pk}/results/late/", data)


def told(sitter):
    return sitter.client.get(sitter.url("attempt")).text


def test_late_answers_count_only_once_the_teacher_accepts_them(quiz, sitter):
    assert sitter.score == 1
    settle(quiz, "accept")
    assert sitter.score == 3


@pytest.mark.parametrize("mode", ["exam", "practice"])
def test_answers_cut_off_by_closing_are_kept(teacher, mode):
    quiz = publish(teacher, mode=mode)
    sitter = Sitter(quiz)
    control(quiz, "close")
    assert sitter.answer(0).json() == {"error": "ended"}
    settle(quiz, "accept")
    assert sitter.score == 1


def test_the_teacher_is_shown_them_with_their_times(quiz, sitter, teacher):
    assert "Late answers" in client_of(teacher).get("/quizzes/").text
    page = results(quiz).text
    assert "Late answers: 2. Given before the end, by the device: 2." in page
    assert f"{timezone.localtime(LateAnswer.objects.latest('pk').received_at):%H:%M:%S}" in page
    assert "could see the answers" not in page


def test_the_teacher_is_warned_of_one_given_after_the_end_with_the_key_in_sight(teacher):
    quiz = publish(teacher, mode="exam", reveal="finish")
    sitter = Sitter(quiz)
    sitter.finish()
    Attempt.objects.update(ends_at=sitter.attempt.started_at)
    sitter.answer(0)
    page = results(quiz).text
    assert ("After the end" in page, "could see the answers" in page) == (True, True)


def test_the_learner_is_told_what_became_of_them(quiz, sitter):
    assert "2 answers arrived after the end. They are kept" in told(sitter)
    settle(quiz, "decline")
    assert ("did not count 2 answers" in told(sitter), sitter.score) == (True, 1)
    settle(quiz, "accept", attempt=sitter.attempt.pk)
    assert ("accepted 2 answers" in told(sitter), sitter.score) == (True, 3)


def test_what_comes_after_the_teacher_looked_is_not_accepted_unseen(quiz, sitter):
    seen = LateAnswer.objects.latest("pk").pk
    sitter.answer(0, right=False)
    settle(quiz, "accept", seen=seen)
    assert sitter.score == 3


def test_one_learner_s_are_accepted_without_another_s(quiz, sitter):
    other = Sitter(quiz, "Linh")
    run_out()
    other.answer(0)
    settle(quiz, "accept", attempt=other.attempt.pk)
    assert (sitter.score, other.score) == (1, 1)


def test_an_answer_sent_again_is_not_late_if_it_was_saved_in_time(quiz):
    sitter, given_at = Sitter(quiz), saving.clock()
    sitter.send(0, 1, given_at)
    run_out()
    sitter.send(0, 1, given_at)
    assert not LateAnswer.objects.exists()


@pytest.mark.parametrize(("mode", "kept"), [("exam", 2), ("practice", 1)])
def test_of_several_late_choices_the_one_that_would_have_stood_is_kept(teacher, mode, kept):
    sitter, now = Sitter(publish(teacher, mode=mode, shuffle_options=False)), saving.clock()
    run_out()
    for pick, ago in [(1, 500), (2, 100), (3, 900), (2, 100)]:
        sitter.send(0, pick, now - ago)
    late = LateAnswer.objects.get()
    assert late.choice == int(late.answer.layout[kept])


def test_accepting_does_not_undo_a_choice_made_after_reopening(quiz, sitter):
    lifecycle.reopen(sitter.attempt, 5)
    sitter.answer(1, right=False)
    settle(quiz, "accept")
    assert [answer.is_right for answer in sitter.attempt.answers.all()] == [True, False, True]


def test_the_daily_review_follows_what_is_accepted(quiz, sitter):
    control(quiz, "release")
    assert len(cards(sitter.user)) == 2
    settle(quiz, "accept")
    assert cards(sitter.user) == []


def test_they_are_in_the_learner_s_export_and_the_teacher_s_workbook(quiz, sitter, teacher):
    (attempt,) = sitter.client.get(f"/learners/{sitter.user.pk}/export/").json()["attempts"]
    assert [len(answer["late"]) for answer in attempt["answers"]] == [0, 1, 1]
    content = client_of(teacher).get(f"/quizzes/{quiz.pk}/results/download/results.xlsx").content
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    rows = book.get_sheet_by_name("Late answers", load_merged_cells=False).to_python()
    assert [(row[0], row[4]) for row in rows[1:]] == [("Mai", "Waiting for the teacher")] * 2


@pytest.mark.parametrize("fields", [{"seen": ""}, {"seen": 10**30}, {"attempt": "x"}])
def test_a_malformed_decision_changes_nothing(quiz, sitter, fields):
    assert (settle(quiz, "accept", **fields).status_code, sitter.score) == (400, 1)


def test_a_learner_who_has_not_opened_their_result_is_not_said_to_have_seen_the_key(teacher):
    quiz = publish(teacher, mode="exam", reveal="finish", minutes=1)
    sitter = Sitter(quiz)
    run_out()
    sitter.answer(0)
    assert not LateAnswer.objects.get().key_was_out


def test_a_declined_answer_is_not_accepted_with_a_newer_one(quiz, sitter):
    settle(quiz, "decline")
    sitter.answer(0, right=False)
    settle(quiz, "accept", attempt=sitter.attempt.pk)
    assert list(LateAnswer.objects.order_by("pk").values_list("status", flat=True)) == ["declined"] * 2 + [
        "accepted"
    ]


def test_those_given_in_time_can_be_accepted_alone(quiz, sitter):
    Attempt.objects.update(ends_at=sitter.attempt.started_at)
    sitter.answer(0, right=False)
    assert "Accept those given in time" in results(quiz).text
    settle(quiz, "accept-in-time", attempt=sitter.attempt.pk)
    assert sitter.score == 3
