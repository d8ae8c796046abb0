"""Printing log-in slips, and logging in with one."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from quizgen.accounts import links, slips
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import personal_data
from quizgen.classroom.forms import CodeForm
from quizgen.classroom.rosters import members, places
from quizgen.classroom.views.classes import own_class
from quizgen.classroom.views.joining import after_joining


@teachers_only
@never_cache
def issue(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, ticked = own_class(request, pk), request.POST.getlist("learner")
    wanted = [
        member
        for member in members.of(classroom)
        if member.entry and not member.learner.chosen_username and str(member.learner.pk) in ticked
    ]
    allowed = [member for member in wanted if personal_data.may_let_in(request.user, member.learner)]
    if refused := [member.name for member in wanted if member not in allowed]:
        text = _("These learners have other teachers too, so only an admin can let them back in: %(names)s")
        messages.warning(request, text % {"names": "、".join(refused)})
    if not allowed:
        if not refused:
            messages.error(request, _("Tick the learners who need a slip."))
        return redirect("classroom:roster", pk)
    with transaction.atomic():
        issued = [(member, slips.issue(member.learner)) for member in allowed]
    address = links.for_others(request, reverse("classroom:slip"))
    # A browser sends what follows "#" to no server, so the code is in no log and no Referer.
    printed = [(member, code, f"{address}#{code}") for member, code in issued]
    return render(
        request, "classroom/slips.html", {"classroom": classroom, "slips": printed, "address": address}
    )


@teachers_only
@require_POST
def cancel(request: SignedInRequest, pk: int, learner: int) -> HttpResponse:
    """Any of their teachers may, since it lets nobody in."""
    holder = get_object_or_404(own_class(request, pk).roster, learner=learner).learner
    if holder.slip_digest:
        slips.cancel(holder)
    messages.success(request, _("The slip no longer works."))
    return redirect("classroom:roster", pk)


@login_not_required
@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    holder = slips.holder(form.cleaned_data["code"]) if form.is_valid() else None
    if holder is None:
        if form.is_valid():
            form.add_error("code", _("No slip has that code. Check it, or ask your teacher for a new slip."))
        return render(request, "classroom/slip.html", {"form": form})
    user = request.user
    if isinstance(user, User) and user != holder:
        wish = request.POST.get("account")
        if wish == "keep" and places.hand_over(holder, user):
            messages.success(request, _("The class is now in your own account. The slip no longer works."))
            return redirect(after_joining(request))
        if wish != "switch":
            context = {"form": form, "holder": holder, "place": places.open_to(holder, user)}
            return render(request, "classroom/slip.html", context)
    login(request, holder)
    messages.success(request, _("You are logged in as %(name)s.") % {"name": holder})
    return redirect(after_joining(request))
