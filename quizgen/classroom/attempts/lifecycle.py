"""An attempt's life: starting, finishing, its deadline, and reopening."""

from datetime import timedelta
from itertools import groupby
from operator import itemgetter

from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from quizgen.accounts.models import User
from quizgen.classroom import modes
from quizgen.classroom.attempts import sql
from quizgen.classroom.models import MAX_ATTEMPTS, MAX_LEARNERS, Attempt, Quiz

_STARTED = "SELECT COUNT(*) FROM classroom_attempt WHERE quiz_id = %(quiz)s AND number = 1"
_QUESTIONS = "SELECT section, id, layout FROM classroom_quizquestion WHERE quiz_id = %(quiz)s ORDER BY number"
_EXTRA_MINUTES = (
    "SELECT minutes FROM classroom_extratime WHERE quiz_id = %(quiz)s AND learner_id = %(learner)s"
)
_ADD_ANSWERS = """
    INSERT INTO classroom_answer (attempt_id, question_id, position, layout, given_at, reported, report)
    VALUES
"""
_UNANSWERED = "(%(attempt)s, %(question{0})s, {0}, %(layout{0})s, 0, FALSE, '')"


def latest(quiz: Quiz, learner: User) -> Attempt | None:
    return quiz.attempts.filter(learner=learner).order_by("-number").first()


def refusal(quiz: Quiz, previous: Attempt | None) -> str | None:
    """Why a learner cannot start a new attempt now."""
    if quiz.is_upcoming:
        return _("This quiz has not opened yet.")
    if quiz.is_closed:
        return _("This quiz has closed.")
    if previous is None:
        is_full = sql.rows(_STARTED, quiz=quiz.pk)[0][0] >= MAX_LEARNERS
        return _("This quiz has as many learners as it can take.") if is_full else None
    if previous.number >= (quiz.attempts_allowed or MAX_ATTEMPTS):
        return _("You have no attempts left.")
    if previous.answers_were_out or (quiz.withholds_answers and quiz.released):
        return _("The answers are out, so this exam cannot be taken again.")
    return None


def takes_guest(quiz: Quiz, guest: User | None) -> bool:
    """A new name is a new attempt, so a class's exam takes only the names from before anyone started it."""
    if quiz.classroom and guest and quiz.classroom.lists(guest):
        return True
    if not (quiz.classroom or quiz).allow_guests:
        return False
    if not quiz.delivery.is_assessed or quiz.exam_allows_guests:
        return True
    if not (quiz.classroom and guest):
        return False
    return not Attempt.objects.counted().filter(quiz=quiz, started_at__lt=guest.date_joined).exists()


def start(quiz: Quiz, learner: User, previous: Attempt | None) -> Attempt:
    """Two requests that saw the same `previous` get the same attempt."""
    number = previous.number + 1 if previous else 1
    attempt = Attempt(quiz=quiz, learner=learner, name=str(learner), number=number, trial=learner.teaches)
    attempt.ends_at = quiz.deadline(attempt.started_at, extra_minutes(quiz, learner))
    if attempt.trial and quiz.is_closed:
        attempt.ends_at = None
    dealt = _deal(quiz)
    try:
        with transaction.atomic():
            attempt.save()
            _add_answers(attempt, dealt)
    except IntegrityError:
        return quiz.attempts.get(learner=learner, number=number)
    return attempt


def question_count(quiz: Quiz) -> int:
    return len(sql.rows(_QUESTIONS, quiz=quiz.pk))


def _deal(quiz: Quiz) -> list[tuple[int, str]]:
    """Each question's id and the layout of its options, in the order in which they are asked."""
    rows = sql.rows(_QUESTIONS, quiz=quiz.pk)
    in_order = quiz.delivery.in_order
    return [
        (question, "".join(in_order(list(layout), quiz.shuffle_options)))
        for _, section in groupby(rows, itemgetter(0))
        for _, question, layout in in_order(list(section), quiz.shuffle_questions)
    ]


def _add_answers(attempt: Attempt, dealt: list[tuple[int, str]]) -> None:
    values: dict[str, object] = {"attempt": attempt.pk}
    for position, (question, layout) in enumerate(dealt):
        values |= {f"question{position}": question, f"layout{position}": layout}
    if dealt:
        sql.changed(_ADD_ANSWERS + ", ".join(map(_UNANSWERED.format, range(len(dealt)))), **values)


def finish(attempt: Attempt) -> bool:
    """False if it had ended already."""
    return bool(
        Attempt.objects.running().filter(pk=attempt.pk).update(submitted=True, ends_at=timezone.now())
    )


def note_if_answers_are_out(quiz_id: int) -> None:
    """Comes before any change that could hide an exam's answers again, or open it to those who saw them."""
    quiz = Quiz.objects.get(pk=quiz_id)
    if quiz.delivery.is_assessed and quiz.answers_are_out and (quiz.withholds_answers or quiz.is_closed):
        Attempt.objects.finished().filter(quiz=quiz).update(answers_were_out=True)
    _explained_at_finish().filter(quiz=quiz).update(answers_were_out=True)


def note_keys_shown(learner: User) -> None:
    """Comes with any page that shows a learner the keys of their finished attempts."""
    _explained_at_finish().filter(learner=learner).update(answers_were_out=True)


def _explained_at_finish() -> QuerySet[Attempt]:
    """Attempts at exams that show the key as each learner finishes, after which no other can follow."""
    is_last = Q(number__gte=Coalesce("quiz__max_attempts", 1)) | Q(quiz__closes_at__lte=timezone.now())
    return Attempt.objects.finished().filter(
        is_last, quiz__mode__in=modes.ASSESSED, quiz__reveal=Quiz.Reveal.FINISH, answers_were_out=False
    )


@transaction.atomic
def reopen(attempt: Attempt, minutes: int) -> None:
    note_if_answers_are_out(attempt.quiz_id)
    Attempt.objects.filter(pk=attempt.pk).update(
        submitted=False,
        reopened=True,
        misses_collected=False,
        ends_at=timezone.now() + timedelta(minutes=minutes),
    )


def extra_minutes(quiz: Quiz, learner: User) -> int:
    return sum(minutes for (minutes,) in sql.rows(_EXTRA_MINUTES, quiz=quiz.pk, learner=learner.pk))


@transaction.atomic
def give_extra_time(quiz: Quiz, learner: User, minutes: int) -> None:
    more = timedelta(minutes=minutes - extra_minutes(quiz, learner))
    reopened = Attempt.objects.running().filter(quiz=quiz, learner=learner, reopened=True)
    reopened.update(ends_at=Greatest(F("ends_at") + more, timezone.now()))
    if minutes:
        quiz.extra_times.update_or_create(learner=learner, defaults={"minutes": minutes})
    else:
        quiz.extra_times.filter(learner=learner).delete()
    move_deadlines(quiz)


@transaction.atomic
def move_deadlines(quiz: Quiz) -> None:
    """Applies changed times to the attempts under way. A reopened one keeps the time that it was given."""
    extra = dict(quiz.extra_times.values_list("learner", "minutes"))
    running = Attempt.objects.running().filter(quiz=quiz, reopened=False)
    for attempt in running:
        deadline = quiz.deadline(attempt.started_at, extra.get(attempt.learner_id, 0))
        if deadline != attempt.ends_at:
            running.filter(pk=attempt.pk).update(ends_at=deadline and max(deadline, timezone.now()))
