"""A class's learners, in the roster's order and under its names."""

import re
from dataclasses import dataclass

from quizgen.accounts import slips
from quizgen.accounts.models import User
from quizgen.classroom import names
from quizgen.classroom.models import Classroom, RosterEntry
from quizgen.classroom.rosters.reading import folded


@dataclass(frozen=True)
class Member:
    learner: User
    name: str
    entry: RosterEntry | None

    @property
    def number(self) -> str:
        return self.entry.number if self.entry else ""

    @property
    def reading(self) -> str:
        return self.entry.reading if self.entry else ""

    @property
    def has_joined(self) -> bool:
        return not (self.entry and is_unused(self.learner))


def is_unused(learner: User) -> bool:
    """An account that a roster made, and that nobody has entered."""
    return learner.username.startswith(slips.PREFIX) and not learner.last_login


def of(classroom: Classroom) -> list[Member]:
    entries = {entry.learner_id: entry for entry in classroom.roster.all()}
    learners = list(classroom.learners.all())
    shown = names.distinct(learners, roster=entries.values())
    return sorted((Member(one, shown[one.pk], entries.get(one.pk)) for one in learners), key=_place)


def _place(member: Member) -> tuple[bool, bool, str, str]:
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), member.number)
    return not member.entry, not padded, padded, folded(member.reading or member.name)
