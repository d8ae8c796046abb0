"""From approved questions to a quiz."""

from collections.abc import Iterable

from django.db import transaction

from quizgen.classroom import subjects
from quizgen.classroom.models import Quiz, QuizQuestion, Subject
from quizgen.items import kinds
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
    quiz.save()
    asked = QuizQuestion.objects.bulk_create(
        QuizQuestion(quiz=quiz, number=number, version=question.version, accepted=1 << question.item.answer)
        for number, question in enumerate(kept, 1)
    )
    Subject.objects.bulk_create(
        Subject(question=question, digest=digest)
        for question in asked
        for digest in subjects.of(question.version.question_id, question.item)
    )
    return left_out
