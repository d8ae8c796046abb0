"""Who teaches a class."""

from django.db import transaction
from django.db.models import QuerySet

from quizgen.accounts.models import User
from quizgen.accounts.roles import TEACHERS
from quizgen.classroom.models import Classroom


def active() -> QuerySet[User]:
    return User.objects.filter(role__in=TEACHERS, is_active=True).order_by("name", "username")


def available_to(classroom: Classroom) -> QuerySet[User]:
    return active().exclude(pk=classroom.teacher_id).exclude(classrooms_co_taught=classroom)


@transaction.atomic
def hand_over(classroom: Classroom, heir: User) -> None:
    """The owner stays on as a co-teacher, and may leave."""
    classroom.co_teachers.add(classroom.teacher)
    classroom.co_teachers.remove(heir)
    classroom.teacher = heir
    classroom.save(update_fields=["teacher"])
