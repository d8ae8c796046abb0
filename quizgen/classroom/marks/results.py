"""A quiz's results, by learner and by question, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.classroom import names
from quizgen.classroom.marks import statistics
from quizgen.classroom.models import Answer, Attempt, Mark, Quiz, QuizQuestion
from quizgen.items.item import Option
from quizgen.items.kinds import KINDS

MISSED_BELOW = 0.7


@dataclass
class LearnerRow:
    learner: User
    name: str
    attempts: list[Attempt] = field(default_factory=list)
    # After somebody had finished the exam, so it could be that person's second.
    has_new_account: bool = False
    mark: Mark | None = None

    @property
    def first(self) -> Attempt:
        return self.attempts[0]

    @property
    def new_name(self) -> str:
        """What the learner has called themselves since."""
        return str(self.learner) if self.attempts and self.first.name != str(self.learner) else ""

    @property
    def best(self) -> Attempt | None:
        finished = [attempt for attempt in self.attempts if not attempt.is_running]
        return max(finished, key=lambda attempt: attempt.score, default=None)


@dataclass(frozen=True)
class OptionRow:
    index: int
    option: Option
    picks: int
    is_key: bool
    accepted: bool

    @property
    def text(self) -> str:
        return self.option.text


@dataclass(frozen=True)
class QuestionRow:
    question: QuizQuestion
    figures: statistics.ItemFigures
    reports: int

    @property
    def options(self) -> list[OptionRow]:
        item = self.question.item
        return [
            OptionRow(index, option, picks, index == item.answer, self.question.accepts(index))
            for index, (option, picks) in enumerate(zip(item.options, self.figures.picks, strict=True))
        ]


@dataclass(frozen=True)
class KindRow:
    title: str
    out_of: int
    mean: float

    @property
    def share(self) -> float:
        return self.mean / self.out_of


def by_kind(rows: Iterable[QuestionRow]) -> list[KindRow]:
    """The mean score on each kind's questions that count, in the exam's order."""
    facilities = defaultdict(list)
    for row in rows:
        if not row.question.void and row.figures.facility is not None:
            facilities[row.question.item.kind].append(row.figures.facility)
    return [
        KindRow(kind.title, len(facilities[name]), sum(facilities[name]))
        for name, kind in KINDS.items()
        if name in facilities
    ]


def missed(rows: Iterable[QuestionRow]) -> list[QuestionRow]:
    """The hardest first."""
    known = [(row.figures.facility, row) for row in rows if not row.question.void]
    hard = [(facility, row) for facility, row in known if facility is not None and facility < MISSED_BELOW]
    return [row for _, row in sorted(hard, key=lambda pair: pair[0])]


def roster(quiz: Quiz) -> list[LearnerRow]:
    """Everyone who has started, by the name that they had then, and the members of the class who have not."""
    firsts = list(Attempt.objects.counted().filter(quiz=quiz, number=1).select_related("learner"))
    learners = {first.learner for first in firsts} | set(
        quiz.classroom.learners.all() if quiz.classroom else []
    )
    shown = names.distinct(learners, firsts, quiz.classroom.roster.all() if quiz.classroom else ())
    return sorted((LearnerRow(one, shown[one.pk]) for one in learners), key=lambda row: row.name.casefold())


def by_learner(quiz: Quiz) -> list[LearnerRow]:
    attempts = defaultdict(list)
    for attempt in Attempt.objects.counted().filter(quiz=quiz).scored().order_by("number"):
        attempts[attempt.learner_id].append(attempt)
    ends = [own[0].ends_at for own in attempts.values() if own[0].ends_at and quiz.delivery.is_assessed]
    first_end = min(ends, default=timezone.now())
    marks = {mark.learner_id: mark for mark in quiz.marks.all()}
    listed = set(quiz.classroom.roster.values_list("learner", flat=True)) if quiz.classroom else set()
    return [
        LearnerRow(
            row.learner,
            row.name,
            attempts[row.learner.pk],
            row.learner.date_joined > first_end and row.learner.pk not in listed,
            marks.get(row.learner.pk),
        )
        for row in roster(quiz)
    ]


def choices(attempts: Iterable[Attempt]) -> dict[int, list[int]]:
    """Each attempt's choices in the order of the quiz's questions."""
    found = defaultdict(list)
    answers = Answer.objects.filter(attempt__in=attempts).order_by("question__number")
    for attempt, choice in answers.values_list("attempt", "choice"):
        found[attempt].append(statistics.UNANSWERED if choice is None else choice)
    return found


def by_question(quiz: Quiz) -> tuple[statistics.Analysis, list[QuestionRow]]:
    """Finished first attempts only: at a later one the learner may have seen the key."""
    questions = list(quiz.questions.select_related("version__question"))
    markings = [
        statistics.Marking(
            [question.accepts(index) for index in range(len(question.item.options))], question.void
        )
        for question in questions
    ]
    firsts = Attempt.objects.counted().finished().filter(quiz=quiz, number=1)
    analysis = statistics.analyse(list(choices(firsts).values()), markings)
    reported = Answer.objects.filter(question__quiz=quiz, reported=True).order_by()
    reports = dict(reported.values_list("question").annotate(Count("attempt__learner", distinct=True)))
    rows = [
        QuestionRow(question, figures, reports.get(question.pk, 0))
        for question, figures in zip(questions, analysis.items, strict=True)
    ]
    return analysis, rows
