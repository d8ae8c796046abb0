"""A teacher's changes to a published quiz, and what follows from them for its attempts."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import UNSCHEDULED, Attempt, Classroom, Quiz


@transaction.atomic
def save(quiz: Quiz, fields: list[str] | None = None) -> None:
    lifecycle.note_if_answers_are_out(quiz.pk)
    quiz.save(update_fields=fields)
    lifecycle.move_deadlines(quiz)


@transaction.atomic
def close(quiz: Quiz) -> None:
    now = timezone.now()
    if not quiz.is_closed:
        quiz.opens_at, quiz.closes_at, quiz.planned_close = None, now, quiz.closes_at
        save(quiz, ["opens_at", "closes_at", "planned_close"])
    Attempt.objects.running().filter(quiz=quiz, reopened=True).update(ends_at=now)


def remaining_close(quiz: Quiz) -> datetime | None:
    """The closing time that opening the quiz now would keep."""
    close = quiz.planned_close if quiz.is_closed else quiz.closes_at
    return close if close and close > timezone.now() else None


def open_until(quiz: Quiz, close: datetime | None) -> None:
    quiz.opens_at, quiz.closes_at, quiz.planned_close = None, close, None
    save(quiz, ["opens_at", "closes_at", "planned_close"])


def release(quiz: Quiz, released: bool) -> None:
    quiz.released = released
    save(quiz, ["released"])


@transaction.atomic
def archive(classroom: Classroom) -> None:
    """Closes the quizzes that are open, and takes the date from those that have yet to open."""
    for quiz in classroom.quizzes.all():
        if quiz.is_upcoming:
            quiz.opens_at, quiz.closes_at = UNSCHEDULED, None
            save(quiz, ["opens_at", "closes_at"])
        else:
            close(quiz)
    classroom.archived = True
    classroom.save(update_fields=["archived"])
