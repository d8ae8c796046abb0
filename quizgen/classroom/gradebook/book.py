"""A class's learners by its quizzes and paper tests, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common import rounding
from lexicon.dictionary.words import LEVELS
from quizgen.accounts.models import User
from quizgen.classroom.models import Answer, Attempt, Classroom, Mark, PaperTest, Quiz, QuizQuestion
from quizgen.classroom.rosters import members
from quizgen.classroom.rosters.members import Member
from quizgen.questions import labels


@dataclass(frozen=True)
class Cell:
    """Without a score the learner was absent, is answering now, or has not taken it."""

    score: Decimal | None = None
    out_of: int = 0
    is_absent: bool = False
    is_running: bool = False
    attempt: int | None = None
    # It was typed before a question was made void.
    has_own_total: bool = False

    @cached_property
    def share(self) -> Fraction | None:
        return Fraction(self.score) / self.out_of if self.score is not None and self.out_of else None

    @property
    def points(self) -> str:
        return "" if self.score is None else f"{self.score.normalize():f}"

    @property
    def is_missing(self) -> bool:
        return self.score is None and not self.is_absent and not self.is_running


def _mean_share(shares: Iterable[Fraction | None]) -> Fraction | None:
    known = [share for share in shares if share is not None]
    return Fraction(sum(known), len(known)) if known else None


def mean(shares: Iterable[Fraction | None]) -> int | None:
    """In percent. Each test counts alike, and one without a score is left out."""
    share = _mean_share(shares)
    return None if share is None else int(rounding.percent(float(share)))


@dataclass(frozen=True)
class Column:
    test: Quiz | PaperTest
    day: date
    out_of: int
    # In the order of the members.
    cells: list[Cell]

    @property
    def is_quiz(self) -> bool:
        return isinstance(self.test, Quiz)

    @property
    def url(self) -> str:
        return reverse(
            "classroom:quiz_marks" if self.is_quiz else "classroom:paper_marks", args=[self.test.pk]
        )

    @property
    def mean(self) -> int | None:
        return mean(cell.share for cell in self.cells)


@dataclass(frozen=True)
class Row:
    member: Member
    cells: list[Cell]

    @property
    def mean(self) -> int | None:
        return mean(cell.share for cell in self.cells)

    @property
    def finished(self) -> int:
        return sum(cell.score is not None for cell in self.cells)

    @property
    def absences(self) -> int:
        return sum(cell.is_absent for cell in self.cells)


@dataclass(frozen=True)
class Breakdown:
    """The percentage of right answers under each heading."""

    headings: list[str]
    rows: list[tuple[Member, list[int | None]]]
    whole_class: list[int | None]


def cells_of(attempts: Iterable[Attempt], marks: Iterable[Mark]) -> dict[int, Cell]:
    """By learner, for one test. A typed score outranks a first attempt, and that outranks an absence."""
    cells = {
        one.learner_id: Cell(is_running=True)
        if one.is_running
        else Cell(Decimal(one.score), one.out_of, attempt=one.pk)
        for one in attempts
    }
    for mark in marks:
        if mark.score is not None or mark.learner_id not in cells:
            cells[mark.learner_id] = Cell(mark.score, mark.out_of, is_absent=mark.score is None)
    return cells


class Gradebook:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._firsts = Attempt.objects.counted().filter(quiz__classroom=classroom, number=1)
        self._marks = Mark.objects.filter(Q(quiz__classroom=classroom) | Q(paper_test__classroom=classroom))
        self.members = members.of(classroom) + self._former_members()

    def _former_members(self) -> list[Member]:
        """Their scores stay in the book."""
        scored = Q(pk__in=self._firsts.values("learner")) | Q(pk__in=self._marks.values("learner"))
        entries = {entry.learner_id: entry for entry in self.classroom.roster.all()}
        return [
            Member(one, _("%(name)s (left)") % {"name": entry.name if entry else one}, entry)
            for one in User.objects.filter(scored).exclude(classrooms=self.classroom).order_by("pk")
            for entry in [entries.get(one.pk)]
        ]

    @cached_property
    def columns(self) -> list[Column]:
        """Oldest first. A quiz is dated by its first attempt, and appears once it has opened."""
        attempts, marks = defaultdict(list), defaultdict(list)
        for attempt in self._firsts.scored():
            attempts[attempt.quiz_id].append(attempt)
        for mark in self._marks:
            marks[mark.quiz_id, mark.paper_test_id].append(mark)
        columns = []
        for quiz in self.classroom.quizzes.annotate(
            total=Count("questions", filter=Q(questions__void=False))
        ).order_by("pk"):
            if (cells := cells_of(attempts[quiz.pk], marks[quiz.pk, None])) or not quiz.is_upcoming:
                starts = [attempt.started_at for attempt in attempts[quiz.pk]]
                day = min(starts, default=(not quiz.is_upcoming and quiz.opens_at) or quiz.created_at)
                columns.append(
                    Column(quiz, timezone.localdate(day), quiz.total, self._in_order(cells, quiz.total))
                )
        for test in self.classroom.paper_tests.order_by("pk"):
            columns.append(
                Column(
                    test,
                    test.day,
                    test.out_of,
                    self._in_order(cells_of([], marks[None, test.pk]), test.out_of),
                )
            )
        return sorted(columns, key=lambda column: column.day)

    def _in_order(self, cells: dict[int, Cell], out_of: int) -> list[Cell]:
        own = (cells.get(member.learner.pk, Cell()) for member in self.members)
        return [replace(cell, has_own_total=True) if 0 < cell.out_of != out_of else cell for cell in own]

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(member, [column.cells[place] for column in self.columns])
            for place, member in enumerate(self.members)
        ]

    @property
    def mean(self) -> int | None:
        """Of the learners' means, before they are rounded."""
        return mean(_mean_share(cell.share for cell in row.cells) for row in self.rows)

    @cached_property
    def breakdown(self) -> Breakdown:
        """By kind and by level, over the attempts whose scores are in the book."""
        places = {cell.attempt: place for place, row in enumerate(self.rows) for cell in row.cells}
        asked = QuizQuestion.objects.filter(quiz__classroom=self.classroom, void=False)
        questions = {
            pk: (accepted, kind, level)
            for pk, accepted, kind, level in asked.values_list(
                "pk", "accepted", "version__data__kind", "version__data__level"
            )
        }
        answers = Answer.objects.filter(attempt__in=self._firsts).order_by()
        tally = Counter(
            (
                places[attempt],
                *questions[question][1:],
                choice is not None and questions[question][0] >> choice & 1,
            )
            for attempt, question, choice in answers.values_list("attempt", "question", "choice")
            if attempt in places and question in questions
        )
        given: Counter[tuple[int | None, str]] = Counter()
        right: Counter[tuple[int | None, str]] = Counter()
        for (place, kind, level, point), count in tally.items():
            for key in ((place, kind), (place, level), (None, kind), (None, level)):
                given[key] += count
                right[key] += count * point
        headings = [heading for heading in (*labels.KINDS, *LEVELS) if given[None, heading]]

        def percentages(place: int | None) -> list[int | None]:
            keys = [(place, heading) for heading in headings]
            return [mean([Fraction(right[key], given[key])]) if given[key] else None for key in keys]

        rows = [(member, percentages(place)) for place, member in enumerate(self.members)]
        return Breakdown([str(labels.KINDS.get(one, one)) for one in headings], rows, percentages(None))
