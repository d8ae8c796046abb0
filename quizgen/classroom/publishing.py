"""From approved questions to a quiz."""

from collections.abc import Iterable

from django.db import transaction

from quizgen.classroom import arrangement, subjects
from quizgen.classroom.models import Quiz, QuizQuestion, Subject
from quizgen.items import kinds
from quizgen.questions import arranging
from quizgen.questions.models import Question


@transaction.atomic
def publish(quiz: Quiz, questions: Iterable[Question]) -> list[tuple[Question, Question]]:
    """Saves the quiz. Returns the questions left out, each with the one that it clashes with."""
    kept: list[Question] = []
    left_out = []
    for question in questions:
        clash = next((other for other in kept if kinds.clash(question.item, other.item)), None)
        if clash:
            left_out.append((question, clash))
        else:
            kept.append(question)
    unplaced = [
        QuizQuestion(
            quiz=quiz, version=one.version, accepted=1 << one.item.answer, explanation=one.item.explanation
        )
        for one in kept
    ]
    sections = [
        arrangement.Section(name, [unplaced[place] for place in places])
        for name, places in arranging.sections([question.item for question in kept])
    ]
    asked = arrangement.apply(quiz, sections)
    quiz.save()
    QuizQuestion.objects.bulk_create(asked)
    Subject.objects.bulk_create(
        Subject(question=question, digest=digest)
        for question in asked
        for digest in subjects.of(question.version.question_id, question.item)
    )
    return left_out
