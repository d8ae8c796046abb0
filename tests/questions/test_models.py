from dataclasses import replace

import pytest

from quizgen.questions.models import EditConflict, Question
from tests.questions import factory


def test_only_a_teachers_own_approved_questions_can_reach_a_quiz(teacher, colleague):
    kept, deleted = factory.questions(teacher, 2)
    Question.objects.filter(pk=deleted.pk).update(deleted=True)
    factory.questions(teacher, status="draft")
    factory.questions(teacher, status="rejected")
    factory.questions(colleague)
    assert list(Question.objects.approved_for(teacher)) == [kept]


def test_an_edit_makes_a_new_version_and_leaves_the_old_one(teacher):
    [question] = factory.questions(teacher, 1)
    first = question.current
    question.revise(replace(question.item, answer=2), teacher)
    first.refresh_from_db()
    assert first.item == factory.ITEMS[0]
    assert Question.objects.get().item.answer == 2
    with pytest.raises(TypeError):
        first.save()


def test_the_second_of_two_editors_is_stopped(teacher, admin):
    [mine] = factory.questions(teacher, 1)
    theirs = Question.objects.get()
    mine.revise(replace(mine.item, answer=1), teacher)
    with pytest.raises(EditConflict):
        theirs.revise(replace(theirs.item, answer=2), admin)
    with pytest.raises(EditConflict):
        theirs.decide("rejected")
    assert Question.objects.get().item.answer == 1


def test_a_question_sent_back_heads_the_queue_once(teacher):
    question, *_ = factory.questions(teacher, 1) + factory.questions(teacher, 3, status="draft")
    question.send_back("reported", "2 is right too")
    question.send_back("reported", "2 is right too")
    assert Question.objects.filter(status="draft").doubtful_first()[0] == question
    assert question.concerns.count() == 1
