"""The one rule for whether a learner may see a key, or anything from which a key could be worked out."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.classroom import modes
from quizgen.classroom.attempts import lifecycle, sql
from quizgen.classroom.models import Answer, Attempt, Quiz, Subject

_ASSESSED = ", ".join(f"'{name}'" for name in modes.ASSESSED)
_SAT = "SELECT 1 FROM classroom_attempt sat WHERE sat.quiz_id = exam.id"
_SAT_BY_LEARNER = f"EXISTS ({_SAT} AND sat.learner_id = attempt.learner_id)"
# Lets most answers be explained without the queries of `Keys`: where this is false, no exam guards the
# question. It needs a row of classroom_answer, its `attempt` and `quiz`, and the value `now`.
MAY_BE_GUARDED_SQL = f"""EXISTS (
    SELECT 1 FROM classroom_subject own JOIN classroom_subject other ON other.digest = own.digest
    JOIN classroom_quizquestion twin ON twin.id = other.question_id
    JOIN classroom_quiz exam ON exam.id = twin.quiz_id
    WHERE own.question_id = classroom_answer.question_id AND exam.mode IN ({_ASSESSED})
    AND (exam.teacher_id = quiz.teacher_id OR own.is_original OR {_SAT_BY_LEARNER} OR exam.classroom_id IN (
        SELECT classroom_id FROM classroom_classroom_learners WHERE user_id = attempt.learner_id
    ))
    AND CASE
        WHEN EXISTS ({_SAT} AND NOT sat.submitted AND (sat.ends_at IS NULL OR sat.ends_at > %(now)s))
            THEN TRUE
        WHEN exam.closes_at <= %(now)s THEN exam.reveal = '{Quiz.Reveal.RELEASE}' AND NOT exam.released
        WHEN {_SAT_BY_LEARNER} THEN exam.reveal = '{Quiz.Reveal.FINISH}' OR NOT exam.released
        ELSE exam.opens_at IS NULL OR exam.opens_at <= %(now)s
    END
)"""
_SHARES_WITH_AN_EXAM = f"""
    SELECT 1 FROM classroom_quizquestion asked JOIN classroom_subject own ON own.question_id = asked.id
    JOIN classroom_subject other ON other.digest = own.digest
    JOIN classroom_quizquestion twin ON twin.id = other.question_id
    JOIN classroom_quiz exam ON exam.id = twin.quiz_id
    WHERE asked.quiz_id IN ({{quizzes}}) AND exam.mode IN ({_ASSESSED}) LIMIT 1
"""


class Keys:
    """What a learner, or a stranger, may see now of these quizzes, in a fixed number of queries.

    A quiz shows a key when its own settings say so, unless an exam guards that question or its like.
    """

    def __init__(self, learner: User | None, quizzes: Iterable[Quiz] | None = None) -> None:
        """Without `quizzes`, it speaks of all that the learner has attempted."""
        if quizzes is None:
            quizzes = Quiz.objects.filter(pk__in=Attempt.objects.filter(learner=learner).values("quiz"))
        self._learner = learner
        self._quizzes = {quiz.pk: quiz for quiz in quizzes}

    def shows_key(self, answer: Answer) -> bool:
        attempt = answer.attempt
        explained = self._quizzes[attempt.quiz_id].delivery.shows_key_at_once(answer.choice)
        return (explained or self.is_marked(attempt)) and not self._is_guarded(answer)

    def shows_choice(self, answer: Answer) -> bool:
        """A learner who remembers their score could read the key from what they chose."""
        return not (self.is_marked(answer.attempt) and self._is_guarded(answer))

    def shows_score(self, attempt: Attempt) -> bool:
        """A score tells whether a guess was right, so it waits for any other exam on the same words."""
        return self.is_marked(attempt) and not self.guarding(attempt.quiz_id)

    def is_marked(self, attempt: Attempt) -> bool:
        """Whether its own quiz would show its score."""
        quiz = self._quizzes[attempt.quiz_id]
        if attempt.is_running:
            return False
        return (self._exams.get(quiz.pk, quiz) if quiz.withholds_answers else quiz).answers_are_out

    def guarding(self, quiz_id: int) -> list[Quiz]:
        """The other exams that hold back some of this quiz's keys."""
        guards = set().union(*self._guards[quiz_id].values())
        return [self._exams[pk] for pk in sorted(guards - {quiz_id})]

    def withheld(self) -> set[int]:
        """The exams whose words must not be taught to the learner now, outside any quiz."""
        if not self._learner or self._learner.teaches:
            return set()
        by_link = Quiz.objects.with_anyone_running().filter(
            classroom=None,
            mode__in=modes.ASSESSED,
            released=False,
            teacher__classrooms_taught__in=self._classes,
        )
        within_reach = [
            exam
            for exam in self._exams.values()
            if any(_may_share_learners(quiz, exam, False) for quiz in self._quizzes.values())
        ]
        others = (exam for exam in (*by_link, *within_reach) if exam.pk not in self._latest_attempts)
        own = {pk for pk, exam in self._exams.items() if self._is_pending(exam)}
        return own | {exam.pk for exam in others if is_under_way(exam)}

    def _is_guarded(self, answer: Answer) -> bool:
        return answer.question_id in self._guards[answer.attempt.quiz_id]

    @cached_property
    def _latest_attempts(self) -> dict[int, Attempt]:
        if self._learner is None:
            return {}
        own = self._learner.attempts.filter(quiz__mode__in=modes.ASSESSED)
        return {attempt.quiz_id: attempt for attempt in own.order_by("number")}

    @cached_property
    def _classes(self) -> set[int]:
        return set(self._learner.classrooms.values_list("pk", flat=True)) if self._learner else set()

    @cached_property
    def _exams(self) -> dict[int, Quiz]:
        teachers = {quiz.teacher_id for quiz in self._quizzes.values()}
        unfinished = Q(closes_at=None) | Q(closes_at__gt=timezone.now()) | Q(anyone_running=True)
        unfinished |= Q(reveal=Quiz.Reveal.RELEASE)
        originals = Subject.objects.filter(is_original=True, question__quiz__in=list(self._quizzes))
        copying = Subject.objects.filter(digest__in=originals.values("digest")).values("question__quiz")
        exams = Quiz.objects.with_anyone_running().filter(
            Q(pk__in=self._latest_attempts)
            | Q(classroom__in=self._classes)
            | Q(unfinished, Q(teacher__in=teachers) | Q(pk__in=copying), released=False),
            mode__in=modes.ASSESSED,
        )
        return {exam.pk: exam for exam in exams}

    @cached_property
    def _guards(self) -> dict[int, dict[int, set[int]]]:
        """By quiz and then by question, the exams that guard it."""
        guards: dict[int, dict[int, set[int]]] = defaultdict(dict)
        if self._learner and self._learner.teaches:
            return guards
        # The usual case when a whole school starts, settled by one quick query.
        quizzes = ", ".join(f"{pk:d}" for pk in self._quizzes)
        if not (quizzes and sql.rows(_SHARES_WITH_AN_EXAM.format(quizzes=quizzes))):
            return guards
        own = {pk for pk, exam in self._exams.items() if self._is_pending(exam)}
        others = {
            pk for pk, exam in self._exams.items() if pk not in self._latest_attempts and is_under_way(exam)
        }
        for quiz, question, exam, is_copy in overlaps(self._quizzes, own | others):
            if exam in own or _may_share_learners(self._quizzes[quiz], self._exams[exam], is_copy):
                guards[quiz].setdefault(question, set()).add(exam)
        return guards

    def _is_pending(self, exam: Quiz) -> bool:
        """Whether the learner is sitting it, could start it, or is waiting for its answers."""
        if latest := self._latest_attempts.get(exam.pk):
            return latest.is_running or not exam.answers_are_out or not lifecycle.refusal(exam, latest)
        if exam.classroom_id not in self._classes or exam.is_upcoming:
            return False
        return not exam.is_closed or not exam.answers_are_out


def is_under_way(exam: Quiz) -> bool:
    """A closed exam whose answers are still withheld may yet be opened again."""
    is_over = exam.is_closed and not exam.anyone_running and exam.answers_are_out
    return not exam.is_upcoming and not exam.released and not is_over


def _may_share_learners(quiz: Quiz, exam: Quiz, is_copy: bool) -> bool:
    """Where a link is all that it takes, a stranger may be an examinee in a private window.

    A colleague cannot release the exam, so for them it is over once it has closed.
    """
    is_open = not exam.is_closed or exam.anyone_running
    return ((is_copy and is_open) or quiz.teacher_id == exam.teacher_id) and None in (
        quiz.classroom_id,
        exam.classroom_id,
    )


def overlaps(quizzes: Iterable[int], exams: set[int]) -> set[tuple[int, int, int, bool]]:
    """Each question of the quizzes that one of the exams asks too, as its quiz, itself and that exam.

    The last says whether they come from one question in a bank.
    """
    if not exams:
        return set()
    examined = Subject.objects.filter(question__quiz__in=exams)
    exams_by_digest = defaultdict(list)
    for digest, exam in examined.values_list("digest", "question__quiz"):
        exams_by_digest[digest].append(exam)
    shared = Subject.objects.filter(
        Exists(examined.filter(digest=OuterRef("digest"))), question__quiz__in=list(quizzes)
    )
    return {
        (quiz, question, exam, is_copy)
        for quiz, question, digest, is_copy in shared.values_list(
            "question__quiz", "question", "digest", "is_original"
        )
        for exam in exams_by_digest[digest]
    }


def held_back_by(exam: Quiz, teacher: User) -> list[Quiz]:
    """The teacher's other quizzes in which this exam may be hiding keys now."""
    if not exam.delivery.is_assessed or exam.is_upcoming or (exam.is_closed and exam.answers_are_out):
        return []
    others = Quiz.objects.managed_by(teacher).exclude(pk=exam.pk)
    found = {quiz for quiz, *_ in overlaps(others.values_list("pk", flat=True), {exam.pk})}
    return list(others.filter(pk__in=found).order_by("-pk"))
