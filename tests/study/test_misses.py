from dataclasses import replace
from datetime import date, datetime, timedelta

import fsrs
import pytest
from django.utils import timezone

from quizgen.classroom.marks import regrading
from quizgen.study.day import Day
from quizgen.study.models import Card
from tests.classroom.helpers import Sitter, publish
from tests.questions.factory import ITEMS
from tests.study.helpers import Student, cards


@pytest.fixture
def sitter(teacher):
    sitter = Sitter(publish(teacher, shuffle_questions=False))
    sitter.finish(False, True, False)
    return sitter


def due(sitter):
    cards(sitter.user)
    return [card.word for card in Day(sitter.user).cards.due().order_by("due_at", "pk")]


def review(sitter, right):
    student = Student(sitter.user)
    return student.card(student.answer(right))


def test_missed_words_are_due_at_once_and_then_by_the_schedule(sitter, travel):
    assert due(sitter) == ["準備", "たちまち"]
    known, forgotten = review(sitter, True), review(sitter, False)
    assert review(sitter, True).memory == forgotten.memory
    assert "All done for today" in sitter.client.get("/learn/review/").text
    assert forgotten.due_at < known.due_at
    expected, _ = fsrs.Scheduler().review_card(fsrs.Card(), fsrs.Rating.Good)
    assert known.memory["stability"] == expected.stability
    travel(timezone.now() + timedelta(days=1))
    assert due(sitter) == ["たちまち"]


def test_each_right_review_puts_a_word_further_off(teacher, travel):
    sitter = Sitter(publish(teacher, 1))
    sitter.finish(False)
    gaps = []
    for _ in range(3):
        card = review(sitter, True)
        gaps.append(card.due_at - timezone.now())
        travel(card.due_at)
    assert gaps[0] < gaps[1] < gaps[2]


def test_a_word_missed_again_comes_back_today_on_the_same_card(sitter):
    before = review(sitter, True)
    Sitter(sitter.attempt.quiz, client=sitter.client).finish(False, True, True)
    assert sorted(due(sitter)) == ["たちまち", "準備"]
    assert Card.objects.get(pk=before.pk).memory["stability"] < before.memory["stability"]


def test_a_regrade_takes_words_out_of_the_review(sitter, teacher):
    assert len(due(sitter)) == 2
    first, _, last = sitter.attempt.answers.all()
    regrading.regrade(first.question, "accept", first.choice, teacher)
    regrading.regrade(last.question, "void", None, teacher)
    assert due(sitter) == []


def test_history_lists_each_attempt_with_its_score(sitter):
    Sitter(sitter.attempt.quiz, client=sitter.client).finish(True, True, True)
    assert [attempt.score for attempt in sitter.client.get("/learn/").context["history"]] == [3, 1]


def test_a_learner_who_always_comes_a_little_early_gets_growing_intervals(teacher, travel):
    travel(timezone.localtime().replace(hour=20))
    sitter = Sitter(publish(teacher, 1))
    sitter.finish(False)
    gaps = []
    for right in (False, True, True, True):
        card = review(sitter, right)
        gaps.append((timezone.localdate(card.due_at) - timezone.localdate()).days)
        travel(card.due_at - timedelta(minutes=10))
    assert gaps[0] == 1 < gaps[1] < gaps[2] < gaps[3]


def test_a_change_of_the_clocks_moves_no_review_to_another_day(teacher, travel, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    travel(timezone.make_aware(datetime(2026, 3, 28, 23, 30)))
    sitter = Sitter(publish(teacher, 1))
    sitter.finish(False)
    assert timezone.localdate(review(sitter, False).due_at) == date(2026, 3, 29)


@pytest.mark.parametrize("fate", ["deleted", "voided", "discarded"])
@pytest.mark.parametrize("looked_between", [False, True])
def test_a_word_missed_twice_stays_when_the_later_miss_goes(teacher, fate, looked_between):
    sitter = Sitter(publish(teacher, 1))
    sitter.finish(False)
    if looked_between:
        cards(sitter.user)
    later = Sitter(publish(teacher, 1), client=sitter.client)
    later.finish(False)
    (before,) = cards(sitter.user)
    quiz = later.attempt.quiz
    if fate == "voided":
        regrading.regrade(quiz.questions.get(), "void", None, teacher)
    else:
        (quiz if fate == "deleted" else later.attempt).delete()
    (card,) = cards(sitter.user)
    assert (card.miss.attempt, card.memory) == (sitter.attempt, before.memory)


def test_a_word_missed_only_in_a_deleted_quiz_goes_with_it(sitter):
    assert due(sitter)
    sitter.attempt.quiz.delete()
    assert (due(sitter), Card.objects.count()) == ([], 0)


def test_a_studied_word_and_its_answers_outlive_their_quiz(sitter):
    word = review(sitter, right=True).word
    sitter.attempt.quiz.delete()
    assert [answer.word for answer in sitter.user.turns.all()] == [word]
    assert [card.word for card in cards(sitter.user)] == [word]


def test_a_missed_question_comes_first_with_its_regrade_and_then_its_word_in_other_kinds(student, teacher):
    quiz = publish(teacher, 1)
    Sitter(quiz, user=student.user).finish()
    regrading.regrade(quiz.questions.get(), "accept", 2, teacher)
    quiz.questions.get().version.question.decide("approved")
    first, *others = student.go_on().finish(4)
    texts = [option.text for option in ITEMS[0].options]
    assert {one.text for place, one in enumerate(first.item.options) if first.accepted >> place & 1} == {
        *texts[::2]
    }
    assert all(turn.item.origin == "wordbook" and turn.word == "準備" for turn in others) and others


def test_a_question_that_is_no_longer_approved_is_not_asked(student, teacher):
    Sitter(publish(teacher, 1), user=student.user).finish(False)
    assert student.turn().version
    teacher.questions.update(status="rejected")
    assert student.turn().item.origin == "wordbook"


def test_a_missed_question_that_was_since_edited_is_not_asked(student, teacher):
    Sitter(publish(teacher, 1), user=student.user).finish(False)
    question = teacher.questions.get()
    question.revise(replace(question.item, explanation="来週の試験"), teacher)
    assert student.turn().version is None
