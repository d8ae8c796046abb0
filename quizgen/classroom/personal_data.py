"""Erasing a learner, and who may let one back in."""

from django.db import transaction
from django.db.models import Q

from quizgen.accounts.models import User
from quizgen.classroom import modes
from quizgen.classroom.marks import concerns
from quizgen.classroom.models import Answer, Classroom, Quiz


def has_school_results(learner: User) -> bool:
    """An exam's or a class's results are the school's too, and erasing them would allow a resit."""
    return learner.attempts.filter(
        Q(quiz__mode__in=modes.ASSESSED) | Q(quiz__classroom__isnull=False)
    ).exists()


@transaction.atomic
def erase(learner: User) -> None:
    concerns.forget_reports(Answer.objects.filter(attempt__learner=learner))
    learner.delete()


def is_only_taught_by(learner: User, teacher: User) -> bool:
    """Whoever resets a password can enter the account, which must not open another teacher's quizzes."""
    return not (
        learner.classrooms.exclude(pk__in=Classroom.objects.managed_by(teacher)).exists()
        or learner.attempts.exclude(quiz__in=Quiz.objects.managed_by(teacher)).exists()
    )
