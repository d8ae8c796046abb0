"""Everything held about one learner: handed over, or erased."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import Prefetch

from quizgen.accounts.models import User
from quizgen.classroom import concerns, daily
from quizgen.classroom.models import Answer, Attempt


def export(learner: User) -> dict[str, Any]:
    """Holds back what the learner may not see yet, so that an export is no way round an exam's rules."""
    own = Attempt.objects.filter(learner=learner)
    revealed = set(own.revealed().values_list("pk", flat=True))
    answers = Prefetch("answers", Answer.objects.select_related("question__version"))
    attempts = own.scored().select_related("quiz").prefetch_related(answers).order_by("pk")
    return {
        "name": learner.name,
        "username": None if learner.is_guest else learner.username,
        "joined": learner.date_joined,
        "last_login": learner.last_login,
        "classes": list(learner.classrooms.values_list("name", flat=True)),
        "extra_time": [
            {"quiz": title, "minutes": minutes}
            for title, minutes in learner.extra_times.values_list("quiz__title", "minutes")
        ],
        "attempts": [_attempt(attempt, attempt.pk in revealed) for attempt in attempts],
        "daily_review": [
            {"word": card.word, "reviews": card.reviews, "schedule": card.memory, "due": card.due_at}
            for card in daily.cards(learner)
        ],
    }


def _attempt(attempt: Attempt, revealed: bool) -> dict[str, Any]:
    return {
        "quiz": attempt.quiz.title,
        "number": attempt.number,
        "started": attempt.started_at,
        "finished": None if attempt.is_running else attempt.ends_at,
        "score": attempt.score if revealed else None,
        "out_of": attempt.out_of,
        "answers": [_answer(answer, revealed) for answer in attempt.answers.all()],
    }


def _answer(answer: Answer, revealed: bool) -> dict[str, Any]:
    item, choice = answer.question.item, answer.choice
    return {
        "question": item.stem.text,
        "chosen": None if choice is None else item.options[choice].text,
        "given": None if choice is None else datetime.fromtimestamp(answer.given_at / 1000, UTC),
        "right": answer.is_right if revealed else None,
        "report": answer.report if answer.reported else None,
    }


@transaction.atomic
def erase(learner: User) -> None:
    concerns.forget_reports(learner)
    learner.delete()


def is_only_taught_by(learner: User, teacher: User) -> bool:
    """Whoever resets a password can enter the account, which must not open another teacher's quizzes."""
    return not (
        learner.classrooms.exclude(teacher=teacher).exists()
        or learner.attempts.exclude(quiz__teacher=teacher).exists()
    )
