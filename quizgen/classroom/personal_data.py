"""What classes hold about a learner, erasing it, and who may let one back in."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from quizgen.accounts.models import User
from quizgen.classroom import modes
from quizgen.classroom.attempts.secrecy import Keys
from quizgen.classroom.marks import concerns
from quizgen.classroom.models import Answer, Classroom, Quiz


def has_school_results(learner: User) -> bool:
    """An exam's or a class's results are the school's too, and erasing them would allow a resit."""
    attempts = learner.attempts.filter(Q(quiz__mode__in=modes.ASSESSED) | Q(quiz__classroom__isnull=False))
    return attempts.exists() or learner.marks.exists() or learner.roster_entries.exists()


@transaction.atomic
def erase(learner: User) -> None:
    concerns.forget_reports(Answer.objects.filter(attempt__learner=learner))
    learner.delete()


def is_only_taught_by(learner: User, teacher: User) -> bool:
    """Whoever resets a password can enter the account, which must not open another teacher's quizzes."""
    return not (
        learner.classrooms.exclude(pk__in=Classroom.objects.managed_by(teacher)).exists()
        or learner.marks.exclude(
            Q(quiz__in=Quiz.objects.managed_by(teacher))
            | Q(paper_test__classroom__in=Classroom.objects.managed_by(teacher))
        ).exists()
        or learner.attempts.exclude(quiz__in=Quiz.objects.managed_by(teacher)).exists()
    )


def may_let_in(teacher: User, learner: User) -> bool:
    return teacher.is_admin or is_only_taught_by(learner, teacher)


def school_records(learner: User) -> dict[str, list[dict[str, Any]]]:
    """For the learner's export. A score typed for an exam waits for its answers, as any other does."""
    marks = list(learner.marks.select_related("paper_test", "quiz").order_by("pk"))
    keys = Keys(learner, [mark.quiz for mark in marks if mark.quiz])
    return {
        "rosters": [
            {
                "class": entry.classroom.name,
                "name": entry.name,
                "reading": entry.reading,
                "number": entry.number,
            }
            for entry in learner.roster_entries.select_related("classroom").order_by("pk")
        ],
        "marks": [
            {
                "test": str(mark.paper_test or mark.quiz),
                "absent": mark.score is None,
                "score": None
                if mark.score is None
                or (mark.quiz and (not mark.quiz.answers_are_out or keys.guarding(mark.quiz.pk)))
                else float(mark.score),
                "out_of": mark.out_of,
            }
            for mark in marks
        ],
    }
