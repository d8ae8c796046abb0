"""Erasing an account, by that learner or an admin; and a new password, from their teacher."""

from django.contrib import messages
from django.contrib.auth import logout
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.accounts.views.people import show_reset_link
from quizgen.classroom import personal_data
from quizgen.classroom.models import Classroom, Quiz

_LEARNERS = User.objects.filter(role=User.Role.LEARNER)


def learner_in_reach(request: SignedInRequest, pk: int) -> User:
    return get_object_or_404(
        _LEARNERS if request.user.is_admin else _LEARNERS.filter(pk=request.user.pk), pk=pk
    )


def erase(request: SignedInRequest, pk: int) -> HttpResponse:
    learner = learner_in_reach(request, pk)
    must_ask = not request.user.is_admin and personal_data.has_school_results(learner)
    if request.method != "POST":
        context = {"learner": learner, "attempts": learner.attempts.count(), "must_ask": must_ask}
        return render(request, "classroom/erase.html", context)
    keep = "keep" in request.POST
    if keep or must_ask:
        learner.erasure_asked_at = None if keep else learner.erasure_asked_at or timezone.now()
        learner.save(update_fields=["erasure_asked_at"])
        messages.success(
            request, _("The account is kept.") if keep else _("Your request has gone to the admin.")
        )
        return redirect("accounts:people" if request.user.is_admin else "accounts:account")
    personal_data.erase(learner)
    if not request.user.is_admin:
        logout(request)
    messages.success(request, _("The account and all its data are erased."))
    return redirect("accounts:people" if request.user.is_authenticated else "accounts:login")


@teachers_only
def reset_link(request: SignedInRequest, pk: int) -> HttpResponse:
    teacher = request.user
    taught = _LEARNERS.filter(pk=pk).filter(
        Q(classrooms__in=Classroom.objects.managed_by(teacher))
        | Q(attempts__quiz__in=Quiz.objects.managed_by(teacher))
    )
    learner = get_object_or_404(taught.distinct())
    if personal_data.may_let_in(teacher, learner):
        return show_reset_link(request, learner, back=reverse("classroom:classes"))
    messages.error(
        request, _("This learner has other teachers too, so only an admin can reset the password.")
    )
    return redirect("classroom:classes")
