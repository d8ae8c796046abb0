"""Voiding a question or accepting another option, with a record of it."""

from django.db import transaction

from quizgen.accounts.models import User
from quizgen.classroom.models import Attempt, Quiz, QuizQuestion, Regrade


@transaction.atomic
def regrade(
    question: QuizQuestion, action: str, option: int | None, by: User, note: str = ""
) -> Regrade | None:
    """None if it would change nothing. The key itself always stays accepted."""
    question = QuizQuestion.objects.select_for_update().get(pk=question.pk)
    before = (question.void, question.accepted)
    answers = question.answers.filter(attempt__trial=False)
    if action in (Regrade.Action.VOID, Regrade.Action.RESTORE):
        question.void, option = action == Regrade.Action.VOID, None
    elif option is not None and option != question.item.answer:
        bit = 1 << option
        question.accepted = (
            question.accepted | bit if action == Regrade.Action.ACCEPT else question.accepted & ~bit
        )
        answers = answers.filter(choice=option)
    if (question.void, question.accepted) == before:
        return None
    question.save(update_fields=["void", "accepted"])
    Attempt.objects.filter(quiz=question.quiz_id).update(misses_collected=False)
    return question.regrades.create(
        action=action, option=option, note=note, by=by, attempts_affected=answers.count()
    )


def log(quiz: Quiz) -> list[Regrade]:
    return list(
        Regrade.objects.filter(question__quiz=quiz).select_related("by", "question__version").order_by("pk")
    )
