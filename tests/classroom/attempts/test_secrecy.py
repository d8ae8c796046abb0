"""An exam on 準備, whose key is 用意 and whose explanation says "preparation"."""

import re
from dataclasses import replace

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quizgen.classroom import publishing
from quizgen.classroom.attempts import lifecycle, secrecy
from quizgen.classroom.models import Answer, Classroom, Quiz
from quizgen.items.item import Option
from quizgen.questions.models import Question
from tests.classroom.helpers import Sitter, client_of, control, minutes, publish, sat
from tests.questions.factory import ITEMS

ITEM = ITEMS[0]


def quiz_of(teacher, questions, **fields):
    quiz = Quiz(teacher=teacher, title="Quiz", shuffle_questions=False, **fields)
    publishing.publish(quiz, questions)
    return quiz


def class_of(teacher, *learners):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(*learners)
    return classroom


def sent(sitter):
    urls = [sitter.url("attempt"), sitter.url("attempt_state"), "/learn/", "/learn/review/"]
    return "".join(sitter.client.get(url).text for url in [*urls, f"/learners/{sitter.user.pk}/export/"])


def tells(sitter):
    """Whether any route gives a key, a verdict, a score, or the word in the daily review."""
    return bool(re.search(r'preparation|"(right|score)": [^n]|\d / 1<|word is waiting', sent(sitter)))


@pytest.fixture
def practised(teacher, learner):
    sitter = Sitter(publish(teacher, 1), user=learner)
    sitter.finish(False)
    assert tells(sitter)
    return sitter


def test_an_earlier_practice_tells_nothing_from_an_exam_s_opening_until_its_release(practised, teacher):
    exam = publish(teacher, 1, mode="exam", classroom=class_of(teacher, practised.user), opens_at=minutes(9))
    told = [tells(practised)]
    control(exam, "open")
    told.append(tells(practised))
    examined = Sitter(exam, client=practised.client)
    told.append(tells(practised))
    examined.finish()
    control(exam, "close")
    told.append(tells(practised))
    control(exam, "release")
    assert [*told, tells(practised)] == [True, False, False, False, True]


def test_what_was_chosen_in_an_earlier_practice_is_held_back_too(teacher, learner):
    practised = Sitter(publish(teacher, 1), user=learner)
    practised.report(0, "用意 is too easy")
    practised.finish(True)
    publish(teacher, 1, mode="exam")
    assert not re.search('用意|"pick"', sent(practised))


def test_a_practice_in_a_second_tab_saves_answers_and_explains_only_other_words(teacher, learner):
    Sitter(publish(teacher, 1, mode="exam"), user=learner)
    practice = publish(teacher, 2, shuffle_questions=False)
    assert "An exam asks about some of these words" in client_of(learner).get(practice.learner_path).text
    sitter = Sitter(practice, user=learner)
    assert sitter.answer(0).json().keys() == {"pick", "held"}
    assert "sturdy" in sitter.answer(1).json()["note"]
    running = sent(sitter)
    finished = sitter.finish().text
    assert "preparation" not in running + finished
    assert ("sturdy" in finished, "2 / 2" in sent(sitter), sitter.score) == (True, False, 2)


def test_a_practice_by_link_tells_a_private_window_nothing(teacher, learner):
    Sitter(publish(teacher, 1, mode="exam", classroom=class_of(teacher, learner)), user=learner)
    stranger = Sitter(publish(teacher, 1), "Somebody else")
    stranger.finish(True)
    assert not tells(stranger)


def test_another_teacher_s_practice_tells_the_examinee_nothing(practised, colleague):
    Sitter(publish(colleague, 1, mode="exam"), client=practised.client)
    assert not tells(practised)


def test_another_teacher_s_exam_by_link_hides_nothing_from_those_who_do_not_sit_it(practised, colleague):
    Sitter(publish(colleague, 1, mode="exam"), "Linh")
    assert tells(practised)


def test_another_class_goes_on_practising(teacher, learner):
    publish(teacher, 1, mode="exam", classroom=class_of(teacher))
    assert (
        "right"
        in Sitter(publish(teacher, 1, classroom=class_of(teacher, learner)), user=learner).answer(0).json()
    )


def test_a_member_who_missed_the_exam_waits_for_its_answers_too(practised, teacher):
    control(publish(teacher, 1, mode="exam", classroom=class_of(teacher, practised.user)), "close")
    assert not tells(practised)


def test_an_earlier_exam_s_released_answers_wait_for_the_retest(teacher, learner):
    first = publish(teacher, 1, mode="exam", released=True)
    sitter = Sitter(first, user=learner)
    sitter.finish(False)
    assert tells(sitter)
    Sitter(publish(teacher, 1, mode="exam"), user=learner)
    assert not tells(sitter)


def test_an_exam_marked_at_once_keeps_its_key_until_the_last_attempt(teacher, learner):
    exam = publish(teacher, 1, mode="exam", reveal="finish", max_attempts=2)
    first = Sitter(exam, user=learner)
    assert "0 / 1" in first.finish(False).text
    assert "preparation" not in sent(first)
    Sitter(exam, user=learner).finish(True)
    assert "preparation" in sent(first)


REVERSED = replace(ITEM, target="用意", reading="ようい", options=(Option("準備"), *ITEM.options[1:]))
LIKES = {
    "another sentence and key": replace(ITEMS[1], target="準備"),
    "the other way round": REVERSED,
    "another spelling": replace(ITEM, target="じゅんび"),
}


@pytest.mark.parametrize("item", LIKES.values(), ids=LIKES)
def test_a_like_question_is_guarded(practised, teacher, item):
    quiz_of(teacher, Question.objects.add(teacher, [item]), mode="exam")
    assert not tells(practised)


def test_another_version_is_guarded_whatever_was_edited(practised, teacher):
    question = Question.objects.get()
    question.revise(ITEMS[1], teacher)
    quiz_of(teacher, [question], mode="exam")
    assert not re.search('preparation|sturdy|用意|"(right|score)": [^n]', sent(practised))


def test_an_exam_on_other_words_hides_nothing(practised, teacher):
    Sitter(quiz_of(teacher, Question.objects.add(teacher, ITEMS[1:]), mode="exam"), client=practised.client)
    assert tells(practised)


def test_the_teacher_is_told_which_quizzes_an_exam_holds_back(practised, teacher):
    exam = publish(teacher, 1, mode="exam")
    assert client_of(teacher).get(exam.get_absolute_url()).context["holds_back"] == [practised.attempt.quiz]


@pytest.mark.parametrize("state", ["upcoming", "released", "closed"])
def test_an_exam_that_guards_nothing_adds_no_query_to_saving(
    teacher, learner, state, django_assert_num_queries
):
    exam = publish(teacher, 1, mode="exam", opens_at=minutes(9) if state == "upcoming" else None)
    if state != "upcoming":
        Sitter(exam, user=learner).finish()
        control(exam, "release")
    if state == "closed":
        control(exam, "close")
    sitter = Sitter(publish(teacher, 1), user=learner)
    # One query reads the answer. SQLite then writes and records it between two savepoints.
    with django_assert_num_queries(2 if connection.vendor == "postgresql" else 5):
        assert "right" in sitter.send(0, 0).json()


EXAMS = st.fixed_dictionaries(
    {
        "reveal": st.sampled_from(Quiz.Reveal.values),
        "released": st.booleans(),
        "max_attempts": st.sampled_from([1, 2]),
    }
)
HOURS = st.sampled_from([(None, None), (-9, 9), (9, 20), (None, -9)])
SITTING = st.sampled_from([None, "running", "finished"])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(EXAMS, HOURS, SITTING, st.booleans(), st.booleans(), st.sampled_from(["link", "member", "outsider"]))
def test_the_quick_reply_to_an_answer_agrees_with_the_rule(
    teacher, colleague, learner, fields, hours, own, another_is_sitting, same_teacher, audience
):
    with transaction.atomic():
        owner = teacher if same_teacher else colleague
        classroom = None if audience == "link" else class_of(owner, *[learner][: audience == "member"])
        exam = publish(owner, 1, mode="exam", classroom=classroom, **fields)
        if own:
            attempt = lifecycle.start(exam, learner, None)
        if own == "finished":
            lifecycle.finish(attempt)
        if another_is_sitting:
            lifecycle.reopen(sat(exam, "Linh", [0]), 5)
        exam.opens_at, exam.closes_at = (offset and minutes(offset) for offset in hours)
        exam.save()
        sitter = Sitter(publish(teacher, 1), user=learner)
        explained = "right" in sitter.send(0, 0).json()
        assert explained == secrecy.Keys(learner).shows_key(Answer.objects.get(attempt=sitter.attempt))
        transaction.set_rollback(True)


def test_a_stranger_gets_no_key_of_a_closed_exam_whose_answers_are_withheld(teacher):
    exam, practice = publish(teacher, 1, mode="exam"), publish(teacher, 1)
    control(exam, "close")
    assert Sitter(practice).send(0, 0).json().keys() == {"pick", "held"}
    control(exam, "release")
    assert "right" in Sitter(practice).send(0, 0).json()
