"""Giving a place on the roster to an account that its learner already has, and leaving a class."""

from django.db import transaction

from quizgen.accounts.models import User
from quizgen.classroom.models import Classroom, RosterEntry
from quizgen.classroom.rosters.members import is_unused


def open_to(holder: User, learner: User) -> RosterEntry | None:
    """The place that `learner` could take over: nobody has used it, and they have none in that class."""
    if learner.teaches or not is_unused(holder) or _scores_differ(holder, learner):
        return None
    places = holder.roster_entries.filter(classroom__learners=holder)
    return places.exclude(classroom__roster__learner=learner).first()


def _scores_differ(holder: User, learner: User) -> bool:
    """One of the two would be lost."""
    first, second = (
        {(mark.quiz_id, mark.paper_test_id): mark.score for mark in one.marks.exclude(score=None)}
        for one in (holder, learner)
    )
    return any(second.get(test, score) != score for test, score in first.items())


@transaction.atomic
def hand_over(holder: User, learner: User) -> bool:
    """The unused account goes, and its slip with it, which must not come to open somebody's own account."""
    locked = {one.pk: one for one in User.objects.select_for_update().filter(pk__in=[holder.pk, learner.pk])}
    entry = open_to(locked[holder.pk], learner) if holder.pk in locked else None
    if entry is None:
        return False
    for mark in holder.marks.all():
        # An absence under the unused account says nothing against what the learner has of their own.
        own = learner.marks.filter(quiz=mark.quiz_id, paper_test=mark.paper_test_id)
        if mark.score is not None:
            own.filter(score=None).delete()
        if not own.exists():
            learner.marks.add(mark)
    holder.extra_times.exclude(quiz__extra_times__learner=learner).update(learner=learner)
    learner.roster_entries.add(entry)
    entry.classroom.learners.add(learner)
    holder.delete()
    return True


@transaction.atomic
def leave(classroom: Classroom, learner: User) -> None:
    classroom.learners.remove(learner)
    if is_unused(learner) and not learner.marks.exists():
        learner.delete()
