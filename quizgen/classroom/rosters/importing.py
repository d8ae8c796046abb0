"""Who each row of a class list is, and saving them. Nobody is ever removed by an import."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from heapq import nlargest

from django.db import transaction

from common.errors import UserError
from quizgen.accounts import slips
from quizgen.accounts.models import User
from quizgen.classroom.models import MAX_LEARNERS, Classroom
from quizgen.classroom.rosters import members
from quizgen.classroom.rosters.members import Member
from quizgen.classroom.rosters.reading import Person, folded

# For one line. A class's worth for each of a class's lines would be a page of megabytes.
MAX_CANDIDATES = 60


@dataclass
class Line:
    person: Person
    match: Member | None = None
    # Otherwise the teacher is asked.
    is_sure: bool = False

    @property
    def is_changed(self) -> bool:
        known, one = self.match, self.person
        return not (known and known.entry) or (known.entry.name, known.reading, known.number) != (
            one.name,
            one.reading or known.reading,
            one.number or known.number,
        )


@dataclass(frozen=True)
class Plan:
    lines: list[Line]
    # Those whom a line that is not sure could be.
    candidates: list[Member]

    def offered(self, line: Line, chosen: int | None) -> list[Member]:
        """In a large class, those with most of the line's letters."""
        if len(self.candidates) <= MAX_CANDIDATES:
            return self.candidates
        letters = set(line.person.name + line.person.reading)

        def likeness(known: Member) -> tuple[bool, bool, int]:
            shared = len(letters.intersection(known.name + known.reading))
            return known.learner.pk == chosen, known.number == line.person.number, shared

        return nlargest(MAX_CANDIDATES // 6, self.candidates, key=likeness)

    @property
    def unmatched(self) -> list[Member]:
        matched = {line.match.learner for line in self.lines if line.match}
        return [one for one in self.candidates if one.learner not in matched]


def _own_name(known: Member) -> str:
    return folded(known.entry.name if known.entry else known.learner.name)


def _is_same(one: Person, known: Member) -> bool:
    numbers_agree = not one.number or folded(one.number) == folded(known.number)
    readings_agree = bool(one.number) or not one.reading or folded(known.reading) in ("", folded(one.reading))
    return bool(known.entry) and folded(one.name) == _own_name(known) and numbers_agree and readings_agree


def _is_renumbered(one: Person, known: Member) -> bool:
    return bool(known.entry) and folded(one.name) == _own_name(known)


def _is_renamed(one: Person, known: Member) -> bool:
    """A number alone is not enough: it may be a row's place, which the next list gives to someone else."""
    is_numbered_so = bool(one.number) and folded(one.number) == folded(known.number)
    return is_numbered_so and bool(one.reading) and folded(one.reading) == folded(known.reading)


def _joined_by_name(one: Person, known: Member) -> bool:
    return not known.entry and _own_name(known) in (folded(one.name), folded(one.reading))


def plan(classroom: Classroom, people: list[Person]) -> Plan:
    left = classroom.roster.exclude(learner__classrooms=classroom).select_related("learner")
    known = members.of(classroom) + [Member(entry.learner, entry.name, entry) for entry in left]
    lines = [Line(person) for person in people]
    candidates = free = _pair(lines, known, _is_same)
    for line in lines:
        line.is_sure = bool(line.match)
    for fits in (_is_renumbered, _is_renamed, _joined_by_name):
        free = _pair(lines, free, fits)
    return Plan(lines, candidates)


def _pair(lines: list[Line], free: list[Member], fits: Callable[[Person, Member], bool]) -> list[Member]:
    """Pairs those who fit each other and nobody else. Returns the rest."""
    claims = defaultdict(list)
    for line in lines:
        fitting = [] if line.match else [known for known in free if fits(line.person, known)]
        if len(fitting) == 1:
            claims[fitting[0]].append(line)
    taken = {known: claimants[0] for known, claimants in claims.items() if len(claimants) == 1}
    for known, line in taken.items():
        line.match = known
    return [known for known in free if known not in taken]


@transaction.atomic
def save(classroom: Classroom, people: list[Person], chosen: Mapping[int, int]) -> None:
    """`chosen` gives, by a line's place, the learner whom the teacher says that it is."""
    Classroom.objects.select_for_update().get(pk=classroom.pk).refuse_if_archived()
    found = plan(classroom, people)
    free = {known.learner.pk: known for known in found.candidates}
    for place, line in enumerate(found.lines):
        one = line.person
        if not line.is_sure:
            if place in chosen and chosen[place] not in free:
                raise UserError("The learner chosen for %(name)s is taken. Choose again.", name=one.name)
            line.match = free.pop(chosen[place]) if place in chosen else None
        learner = line.match.learner if line.match else slips.new_learner(one.name)
        if line.match and line.match.entry:
            rename_account(learner, line.match.entry.name, one.name)
        given = {field: text for field, text in vars(one).items() if text}
        classroom.roster.update_or_create(learner=learner, defaults=given)
        classroom.learners.add(learner)
    if classroom.learners.count() > MAX_LEARNERS:
        raise UserError("A class holds at most %(limit)s learners.", limit=MAX_LEARNERS)


def rename_account(learner: User, old: str, new: str) -> None:
    """A correction reaches an account that has its name from the roster."""
    User.objects.filter(pk=learner.pk, name=old, renamed_at=None, username__startswith=slips.PREFIX).update(
        name=new
    )
