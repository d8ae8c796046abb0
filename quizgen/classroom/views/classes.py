"""A teacher's classes."""

from collections import defaultdict
from fractions import Fraction
from statistics import mean

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common import rounding
from quizgen.accounts import links
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import names
from quizgen.classroom.forms import ClassroomForm, NewClassroomForm
from quizgen.classroom.models import Attempt, Classroom
from quizgen.classroom.views.quizzes import listed


def own_class(request: SignedInRequest, pk: int) -> Classroom:
    return get_object_or_404(Classroom.objects.managed_by(request.user), pk=pk)


def led_class(request: SignedInRequest, pk: int) -> Classroom:
    classroom = own_class(request, pk)
    if not classroom.is_led_by(request.user):
        raise PermissionDenied
    return classroom


@teachers_only
def classes(request: SignedInRequest) -> HttpResponse:
    form = NewClassroomForm(request.POST or None, instance=Classroom(teacher=request.user))
    if form.is_valid():
        return redirect(form.save())
    found = Classroom.objects.managed_by(request.user).annotate(
        learner_count=Count("learners", distinct=True), quiz_count=Count("quizzes", distinct=True)
    )
    return render(request, "classroom/classes.html", {"form": form, "classrooms": found.order_by("name")})


@teachers_only
def class_page(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    form = ClassroomForm(request.POST or None, instance=own_class(request, pk))
    if form.is_valid():
        form.save()
        messages.success(request, _("The settings are saved."))
        return redirect(classroom)
    finished = defaultdict(list)
    for attempt in Attempt.objects.finished().filter(quiz__classroom=classroom, number=1).scored():
        finished[attempt.learner_id].append(attempt)
    learners = list(classroom.learners.all())
    shown = names.distinct(learners)
    members = [
        (learner, shown[learner.pk], len(finished[learner.pk]), _mean_percent(finished[learner.pk]))
        for learner in sorted(learners, key=lambda learner: shown[learner.pk].casefold())
    ]
    context = {
        "classroom": classroom,
        "form": form,
        "members": members,
        "quizzes": listed(classroom.quizzes.all()),
        "link": links.for_others(request, classroom.learner_path),
    }
    return render(request, "classroom/class.html", context)


def _mean_percent(attempts: list[Attempt]) -> int | None:
    shares = [Fraction(attempt.score, attempt.out_of) for attempt in attempts if attempt.out_of]
    return int(rounding.percent(float(mean(shares)))) if shares else None


@teachers_only
@require_POST
def renew_code(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    classroom.renew_code()
    classroom.save()
    messages.success(request, _("The class has a new code and link. The old ones no longer work."))
    return redirect(classroom)


@teachers_only
@require_POST
def remove_learner(request: SignedInRequest, pk: int, learner: int) -> HttpResponse:
    classroom = own_class(request, pk)
    classroom.learners.remove(get_object_or_404(classroom.learners, pk=learner))
    messages.success(request, _("The learner has left the class. Their results are kept."))
    return redirect(classroom)


@teachers_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = led_class(request, pk)
    if classroom.quizzes.exists():
        messages.error(
            request, _("This class has quizzes. Delete them, or move them to another class, first.")
        )
        return redirect(classroom)
    classroom.delete()
    messages.success(request, _("The class is deleted."))
    return redirect("classroom:classes")
