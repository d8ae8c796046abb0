"""A person's own account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizgen.accounts.forms import AccountForm, NameForm
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest


def account(request: SignedInRequest) -> HttpResponse:
    # A copy, because a form that fails leaves what was typed on its instance.
    user = User.objects.get(pk=request.user.pk)
    form = (AccountForm if user.is_guest else NameForm)(request.POST or None, instance=user)
    if form.is_valid():
        form.save()
        if request.user.is_guest:
            request.user = user
            update_session_auth_hash(request, user)
        messages.success(request, _("Your account is saved."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


def change_password(request: SignedInRequest) -> HttpResponse:
    if not request.user.chosen_username:
        return redirect("accounts:account")
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your new password is saved."))
        return redirect("accounts:account")
    return render(request, "accounts/password.html", {"form": form})
