"""What a learner has learnt. It names no word, since one that was left out would be known for an exam's."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.db.models import Count, Q

from lexicon.dictionary.words import LEVELS
from quizgen.questions import labels, making
from quizgen.study import sources
from quizgen.study.day import Day

TREND_DAYS = 28
KIND_DAYS = 30
MIN_ANSWERS_OF_A_KIND = 2
_RIGHT = Count("pk", filter=Q(is_right=True))


@dataclass(frozen=True)
class Level:
    name: str  # empty for words of no level
    size: int  # 0 for those, which have no total
    met: int = 0
    known: int = 0
    due: int = 0

    @property
    def learning(self) -> int:
        return self.met - self.known


@dataclass(frozen=True)
class Tally:
    label: str | date
    answers: int = 0
    right: int = 0

    @property
    def percent(self) -> int | None:
        return round(100 * self.right / self.answers) if self.answers else None


class Progress:
    def __init__(self, day: Day) -> None:
        self._day, self._turns = day, day.learner.turns.exclude(day=None).order_by()

    @cached_property
    def levels(self) -> list[Level]:
        cards = self._day.learner.cards.values_list("level")
        counts = {
            level: (met, known)
            for level, met, known in cards.annotate(
                met=Count("pk"), known=Count("pk", filter=Q(is_known=True))
            )
        }
        due = dict(self._day.cards.due().values_list("level").annotate(Count("pk")))
        return [
            Level(level, size and max(size, met), met, known, due.get(level, 0))
            for level in (*LEVELS, "")
            if level in counts
            for met, known in [counts[level]]
            for size in [len(sources.of_level(making.lexicon(), level)) if level else 0]
        ]

    @property
    def known(self) -> int:
        return sum(level.known for level in self.levels)

    @property
    def learning(self) -> int:
        return sum(level.learning for level in self.levels)

    @cached_property
    def streak(self) -> int:
        """Days in a row with an answer. Today breaks it only once it is over."""
        days, today = set(self._turns.values_list("day", flat=True).distinct()), self._day.date
        last, count = today if today in days else today - timedelta(days=1), 0
        while last - timedelta(days=count) in days:
            count += 1
        return count

    @cached_property
    def trend(self) -> list[Tally]:
        days = [self._day.date - timedelta(days=ago) for ago in reversed(range(TREND_DAYS))]
        rows = self._turns.filter(day__gte=days[0]).values_list("day").annotate(all=Count("pk"), right=_RIGHT)
        found = {row[0]: Tally(*row) for row in rows}
        return [found.get(day, Tally(day)) for day in days]

    @property
    def tallest(self) -> int:
        return max(self._day.plan.goal, *(day.answers for day in self.trend))

    @property
    def weeks(self) -> list[Tally]:
        """The last seven days, and the seven before."""
        weeks = (self.trend[-7:], self.trend[-14:-7])
        return [Tally("", sum(day.answers for day in week), sum(day.right for day in week)) for week in weeks]

    @cached_property
    def kinds(self) -> list[Tally]:
        """The weakest first."""
        lately = self._turns.filter(day__gt=self._day.date - timedelta(days=KIND_DAYS), kind__in=labels.KINDS)
        rows = lately.values_list("kind").annotate(all=Count("pk"), right=_RIGHT)
        found = (Tally(str(labels.KINDS[kind]), *counts) for kind, *counts in rows)
        return sorted(
            (one for one in found if one.answers >= MIN_ANSWERS_OF_A_KIND),
            key=lambda one: one.right / one.answers,
        )
