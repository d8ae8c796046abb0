"""A quiz's results, by learner and by question, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count

from quizgen.accounts.models import User
from quizgen.classroom import statistics
from quizgen.classroom.models import Answer, Attempt, Quiz, QuizQuestion


@dataclass
class LearnerRow:
    learner: User
    name: str
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def first(self) -> Attempt:
        return self.attempts[0]

    @property
    def latest(self) -> Attempt:
        return self.attempts[-1]

    @property
    def best(self) -> Attempt | None:
        finished = [attempt for attempt in self.attempts if not attempt.is_running]
        return max(finished, key=lambda attempt: attempt.score, default=None)


@dataclass(frozen=True)
class OptionRow:
    index: int
    text: str
    picks: int
    is_key: bool
    accepted: bool


@dataclass(frozen=True)
class QuestionRow:
    question: QuizQuestion
    figures: statistics.ItemFigures
    reports: int

    @property
    def options(self) -> list[OptionRow]:
        item = self.question.item
        return [
            OptionRow(index, option.text, picks, index == item.answer, self.question.accepts(index))
            for index, (option, picks) in enumerate(zip(item.options, self.figures.picks, strict=True))
        ]


def distinct_names(learners: Iterable[User]) -> dict[int, str]:
    """The second learner to give a name is shown as "name (2)"."""
    seen: Counter[str] = Counter()
    names = {}
    for learner in sorted(set(learners), key=lambda learner: learner.pk):
        name = str(learner)
        seen[name] += 1
        names[learner.pk] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def roster(quiz: Quiz) -> list[LearnerRow]:
    """Everyone who has started, and the members of the class who have not."""
    learners = list(User.objects.filter(pk__in=Attempt.objects.counted().filter(quiz=quiz).values("learner")))
    learners += quiz.classroom.learners.all() if quiz.classroom else []
    names = distinct_names(learners)
    rows = {learner.pk: LearnerRow(learner, names[learner.pk]) for learner in learners}
    return sorted(rows.values(), key=lambda row: row.name.casefold())


def by_learner(quiz: Quiz) -> list[LearnerRow]:
    attempts = defaultdict(list)
    for attempt in Attempt.objects.counted().filter(quiz=quiz).scored().order_by("number"):
        attempts[attempt.learner_id].append(attempt)
    return [LearnerRow(row.learner, row.name, attempts[row.learner.pk]) for row in roster(quiz)]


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
    reports = dict(reported.values_list("question").annotate(Count("pk")))
    rows = [
        QuestionRow(question, figures, reports.get(question.pk, 0))
        for question, figures in zip(questions, analysis.items, strict=True)
    ]
    return analysis, rows
