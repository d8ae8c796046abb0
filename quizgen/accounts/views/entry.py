"""The ways in: logging in, and the one-time links."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from quizgen.accounts import first_admin, throttle
from quizgen.accounts.forms import AccountForm, LoginForm
from quizgen.accounts.models import Invitation, OpenSignUp, User, digest


class LogIn(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        username = form.fields["username"].to_python(request.POST.get("username")) or ""
        try:
            with throttle.guessing(throttle.login_counters(request, username)) as guess:
                guess.wrong = not form.is_valid()
        except throttle.Throttled:
            unchecked = LoginForm(request, initial={"username": username})
            return self.render_to_response(self.get_context_data(form=unchecked, throttled=True), status=429)
        if guess.wrong:
            return self.form_invalid(form)
        response = self.form_valid(form)
        throttle.remember_browser(response, username)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = {"no_admin": first_admin.token() is not None, "can_sign_up": OpenSignUp.objects.exists()}
        return super().get_context_data(**kwargs) | own


class Reset(auth_views.PasswordResetConfirmView):
    """A guest or a learner from a roster chooses a username here as well."""

    template_name = "accounts/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("home")
    user: User

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active else None

    def get_form(self, form_class: Any = None) -> Any:
        if not self.user.chosen_username:
            return AccountForm(self.request.POST or None, instance=self.user)
        return super().get_form(form_class)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        throttle.remember_browser(response, self.user.username)
        messages.success(self.request, _("Your new password is saved."))
        return response

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        return super().render_to_response(context, **kwargs) if self.validlink else _spent_link(self.request)


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)


def welcome(request: HttpRequest, user: User, to: str = "home") -> HttpResponse:
    login(request, user)
    response = redirect(to)
    throttle.remember_browser(response, user.username)
    return response


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not OpenSignUp.objects.exists():
        raise Http404
    if request.user.is_authenticated:
        return redirect("home")
    form, status = AccountForm(request.POST or None, instance=User(role=User.Role.LEARNER)), 200
    if form.is_valid():
        try:
            with throttle.guessing(throttle.sign_up_counters(request)) as counted:
                counted.wrong = True
        except throttle.Throttled:
            form.add_error(None, _("Too many accounts were made just now. Wait five minutes and try again."))
            status = 429
        else:
            return welcome(request, form.save(), "study:plan")
    return render(request, "classroom/sign_up.html", {"form": form}, status=status)


@login_not_required
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    expected = first_admin.token()
    if expected is None or not constant_time_compare(token, expected):
        return _spent_link(request)
    form = AccountForm(request.POST or None, instance=User(role=User.Role.ADMIN))
    form.fields["name"].required = False
    if form.is_valid():
        admin = form.save(commit=False)
        with transaction.atomic():
            if first_admin.token() is None:
                return _spent_link(request)
            admin.save()
        return welcome(request, admin)
    return render(request, "accounts/first_admin.html", {"form": form})


@login_not_required
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitations = Invitation.objects.open().filter(token_digest=digest(token))
    invitation = invitations.first()
    if invitation is None:
        return _spent_link(request)
    form = AccountForm(request.POST or None, instance=User(role=invitation.role, name=invitation.name))
    if form.is_valid():
        user = form.save(commit=False)
        with transaction.atomic():
            if not invitations.delete()[0]:
                return _spent_link(request)
            user.save()
        return welcome(request, user)
    return render(request, "accounts/invitation.html", {"form": form, "invitation": invitation})
