"""The admin's list of people."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizgen.accounts import links
from quizgen.accounts.forms import InvitationForm
from quizgen.accounts.models import Invitation, OpenSignUp, User
from quizgen.accounts.roles import TEACHERS, SignedInRequest, admins_only

LEARNERS_PER_PAGE = 50


@admins_only
def people(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        link = links.for_others(request, form.instance.issue())
        return render(request, "accounts/link.html", {"link": link, "invitation": form.instance})
    search = request.GET.get("q", "").replace("\0", "").strip()
    number = int(search[1:]) if re.fullmatch("#[0-9]{1,18}", search) else None
    learners = User.objects.filter(
        Q(name__icontains=search) | Q(username__icontains=search) & ~Q(username__contains=":") | Q(pk=number),
        role=User.Role.LEARNER,
    ).prefetch_related("classrooms")
    context = {
        "form": form,
        "staff": User.objects.filter(role__in=TEACHERS).order_by("-is_active", "name", "username"),
        "invitations": Invitation.objects.open().order_by("expires_at"),
        "learners": Paginator(learners.order_by("name", "pk"), LEARNERS_PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "search": search,
        "is_open": OpenSignUp.objects.exists(),
        "leaving": User.objects.exclude(erasure_asked_at=None).order_by("erasure_asked_at"),
    }
    return render(request, "accounts/people.html", context)


@admins_only
@require_POST
def withdraw_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    Invitation.objects.filter(pk=pk).delete()
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("accounts:people")


@admins_only
@require_POST
def allow_sign_up(request: SignedInRequest) -> HttpResponse:
    if request.POST.get("open") == "yes":
        OpenSignUp.objects.get_or_create(pk=1)
        messages.success(request, _("Sign-up is open."))
    else:
        OpenSignUp.objects.all().delete()
        messages.success(request, _("Sign-up is closed."))
    return redirect("accounts:people")


def show_reset_link(request: HttpRequest, person: User, back: str = "") -> HttpResponse:
    """Making the link changes nothing, so the page can be asked for again, as the language switch does."""
    link = links.for_others(request, person.reset_path())
    response = render(request, "accounts/link.html", {"link": link, "person": person, "back": back})
    add_never_cache_headers(response)
    return response


@admins_only
def reset_link(request: SignedInRequest, pk: int) -> HttpResponse:
    return show_reset_link(request, get_object_or_404(User, pk=pk, is_active=True))


@admins_only
@require_POST
def change_access(request: SignedInRequest, pk: int) -> HttpResponse:
    """Never one's own, so that an admin is always left."""
    person = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=pk, role__in=TEACHERS)
    if request.POST.get("role") in TEACHERS:
        person.role = request.POST["role"]
    if "active" in request.POST:
        person.is_active = request.POST["active"] == "yes"
    person.save(update_fields=["role", "is_active"])
    messages.success(request, _("The account of %(name)s is changed.") % {"name": person})
    return redirect("accounts:people")
