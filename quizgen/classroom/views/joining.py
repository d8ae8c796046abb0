"""How a learner gets in: by code or link, with a name or an account."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from quizgen.accounts import codes, slips, throttle
from quizgen.accounts.forms import AccountForm, GuestForm
from quizgen.accounts.models import User
from quizgen.accounts.views.entry import welcome
from quizgen.classroom.attempts import lifecycle, secrecy, sql
from quizgen.classroom.forms import CodeForm
from quizgen.classroom.models import MAX_LEARNERS, Classroom, Quiz, find_by_code


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    status = 200
    if form.is_valid() and slips.looks_like_one(form.cleaned_data["code"]):
        # 307 sends the form on as it is, so the code stays out of the address.
        return redirect(f"{reverse('classroom:slip')}?{request.GET.urlencode()}", preserve_request=True)
    if form.is_valid():
        try:
            with throttle.guessing(throttle.code_counters(request)) as guess:
                found = find_by_code(codes.normalised(form.cleaned_data["code"]))
                guess.wrong = found is None
        except throttle.Throttled:
            form.add_error(
                "code", _("Too many wrong codes. Use the link or the QR code, or wait five minutes.")
            )
            status = 429
        else:
            if found:
                return _onward(request, found)
            form.add_error("code", _("No class or quiz has that code. Check it and try again."))
    return render(request, "classroom/join.html", {"form": form}, status=status)


def _onward(request: HttpRequest, found: Classroom | Quiz) -> HttpResponse:
    query = request.GET.urlencode()
    return redirect(f"{found.learner_path}?{query}" if query else found.learner_path)


def after_joining(request: HttpRequest) -> str:
    """The quiz whose link asked for the class's code, or else the learner's own page."""
    wanted = request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "home"


def _turn_away(request: HttpRequest, reason: str, status: int = 403) -> HttpResponse:
    return render(request, "classroom/turned_away.html", {"reason": reason}, status=status)


def _unknown_link(request: HttpRequest) -> HttpResponse:
    return _turn_away(request, _("This link leads nowhere. Ask your teacher for a new one."), 404)


def _staff_refusal(request: HttpRequest) -> HttpResponse:
    return _turn_away(request, _("This link is for learners. Log out, or open it in a private window."))


def _class_refusal(classroom: Classroom) -> str | None:
    if classroom.roster_only:
        return _(
            "This class takes only the learners on its roster. Log in with your slip, or ask your teacher."
        )
    if classroom.archived or not classroom.open_to_join or classroom.learners.count() >= MAX_LEARNERS:
        return _("This class takes no new learners. Ask your teacher.")
    return None


def _identify(request: HttpRequest, form: GuestForm, guests_allowed: bool) -> User | None:
    """The learner who sent the form, logged in as a guest if they were a stranger."""
    user = request.user
    if isinstance(user, User):
        return user if guests_allowed or not user.is_guest else None
    if not (guests_allowed and form.is_valid()):
        return None
    guest = form.save(throttle.browser(request))
    login(request, guest)
    return guest


@login_not_required
@never_cache
def class_link(request: HttpRequest, token: str) -> HttpResponse:
    classroom = Classroom.objects.filter(token=token).select_related("teacher").first()
    user = request.user if isinstance(request.user, User) else None
    if classroom is None:
        return _unknown_link(request)
    if user and user.teaches:
        return _staff_refusal(request)
    if user and classroom.has(user) and not classroom.shuts_out(user):
        return redirect(after_joining(request))
    form = GuestForm(request.POST or None)
    refusal = _class_refusal(classroom)
    if (
        request.method == "POST"
        and not refusal
        and (learner := _identify(request, form, classroom.allow_guests))
    ):
        classroom.learners.add(learner)
        messages.success(request, _("You have joined %(name)s.") % {"name": classroom})
        return redirect(after_joining(request))
    context = {
        "classroom": classroom,
        "form": form,
        "refusal": refusal,
        "guests_allowed": classroom.allow_guests,
    }
    return render(request, "classroom/class_link.html", context)


@login_not_required
@never_cache
def quiz_link(request: HttpRequest, token: str) -> HttpResponse:
    quiz = sql.found(Quiz, token=token)
    user = request.user if isinstance(request.user, User) else None
    if quiz is None:
        return _unknown_link(request)
    trial = user is not None and user.teaches and Quiz.objects.managed_by(user).contains(quiz)
    if user and user.teaches and not trial:
        return _staff_refusal(request)
    previous = lifecycle.latest(quiz, user) if user else None
    if previous and previous.is_running:
        return redirect(previous)
    if quiz.classroom and not trial and quiz.classroom.shuts_out(user):
        return render(request, "classroom/roster_only.html", status=403)
    if quiz.classroom and not (user and (trial or quiz.classroom.has(user))):
        return render(request, "classroom/members_only.html", {"form": CodeForm()}, status=403)
    form = GuestForm(request.POST or None)
    refusal = None if trial else lifecycle.refusal(quiz, previous)
    guests_allowed = lifecycle.takes_guest(quiz, user)
    if request.method == "POST" and not refusal:
        # One wait for the disk, where the guest, the session and the attempt would each have their own.
        with transaction.atomic():
            if learner := _identify(request, form, guests_allowed):
                return redirect(lifecycle.start(quiz, learner, previous))
    context = {
        "quiz": quiz,
        "form": form,
        "refusal": refusal,
        "guests_allowed": guests_allowed,
        "keys_held": quiz.delivery.explains_each_answer and secrecy.Keys(user, [quiz]).guarding(quiz.pk),
        "previous": previous,
        "trial": trial,
        "question_count": lifecycle.question_count(quiz),
        "extra_minutes": lifecycle.extra_minutes(quiz, user) if user else 0,
    }
    return render(request, "classroom/quiz_link.html", context)


@login_not_required
def sign_up(request: HttpRequest, token: str) -> HttpResponse:
    """There is no open registration: an account needs the link of a class or quiz that takes new learners."""
    classroom = Classroom.objects.filter(token=token).first()
    found = classroom or Quiz.objects.filter(token=token, classroom=None).first()
    if found is None:
        return _unknown_link(request)
    if request.user.is_authenticated:
        return _onward(request, found)
    if isinstance(found, Classroom):
        refusal = _class_refusal(found)
    else:
        refusal = None if found.is_upcoming else lifecycle.refusal(found, None)
    if refusal:
        return _turn_away(request, refusal)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        learner = form.save()
        if classroom:
            classroom.learners.add(learner)
        return welcome(request, learner, after_joining(request) if classroom else found.learner_path)
    return render(request, "classroom/sign_up.html", {"form": form, "found": found})
