"""New quizzes from old ones: a copy for another class or teacher, and a retest of what was missed."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import UserError
from quizgen.accounts.models import User
from quizgen.classroom import publishing
from quizgen.classroom.attempts import secrecy
from quizgen.classroom.models import UNSCHEDULED, Classroom, Quiz, QuizQuestion
from quizgen.questions import sharing
from quizgen.questions.models import Question

SETTINGS = (
    *("title", "mode", "minutes", "max_attempts", "furigana"),
    *("shuffle_questions", "shuffle_options", "allow_guests", "exam_allows_guests"),
)


@dataclass(frozen=True)
class Made:
    # None if no question could be used.
    quiz: Quiz | None
    left_out: list[str]


def usable(asked: Iterable[QuizQuestion], teacher: User, again: bool = False) -> list[Question]:
    """Those that still count and are still approved. A colleague's later edits are private unless shared.

    Asked `again`, one may also be waiting for review, as a question that most of a class missed is.
    """
    versions = {one.version.question_id: one.version for one in asked if not one.void}
    in_bank = Question.objects.filter(deleted=False).select_related("current", "batch").in_bulk(versions)
    found = []
    for question in filter(None, map(in_bank.get, versions)):
        is_waiting = question.status == Question.Status.DRAFT and question.current == versions[question.pk]
        if question.status == Question.Status.APPROVED or (again and is_waiting):
            if question.owner_id != teacher.pk and not question.shared:
                question.current = versions[question.pk]
            found.append(question)
    return found


def copy(source: Quiz, teacher: User, classroom: Classroom | None) -> Made:
    """It has no times, and waits for its teacher to open it."""
    quiz = Quiz(
        teacher=teacher,
        classroom=classroom,
        opens_at=UNSCHEDULED,
        **{name: getattr(source, name) for name in SETTINGS},
    )
    # Its source may have shown the answers at a closing time.
    quiz.reveal = Quiz.Reveal.FINISH if source.reveal == Quiz.Reveal.FINISH else Quiz.Reveal.RELEASE
    return _make(quiz, source, list(source.questions.select_related("version")))


def is_secret(quiz: Quiz) -> bool:
    """Whether showing its questions elsewhere would give away an exam."""
    return quiz.delivery.is_assessed and (quiz.is_upcoming or secrecy.is_under_way(quiz))


def retest(source: Quiz, teacher: User, missed: list[QuizQuestion]) -> Made:
    """A practice, because an exam would hide the answers from which the class has to learn."""
    if is_secret(source):
        raise UserError("A retest would give this exam away. Close it and release its answers first.")
    if source.classroom:
        source.classroom.refuse_if_archived()
    title = _("Retest: %(title)s") % {"title": source.title}
    quiz = Quiz(
        teacher=teacher,
        classroom=source.classroom,
        title=title[:200],
        furigana=source.furigana,
        allow_guests=source.allow_guests,
    )
    return _make(quiz, source, missed, again=True)


@transaction.atomic
def _make(quiz: Quiz, source: Quiz, asked: list[QuizQuestion], again: bool = False) -> Made:
    questions = usable(asked, quiz.teacher, again)
    kept = {question.pk for question in questions}
    left_out = [str(one) for one in asked if one.version.question_id not in kept]
    if not questions:
        return Made(None, left_out)
    clashes = publishing.publish(quiz, sharing.copy(quiz.teacher, questions, source.title), like=source)
    return Made(quiz, left_out + [str(question) for question, _other in clashes])
