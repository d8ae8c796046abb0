"""The words that a teacher's reviews keep out of their next batches."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizgen.accounts.roles import SignedInRequest
from quizgen.questions.review import feedback


def words(request: SignedInRequest) -> HttpResponse:
    if target := request.POST.get("release"):
        feedback.release(request.user, [target])
        messages.success(request, _("Released %(word)s.") % {"word": target})
        return redirect("questions:held_back")
    return render(request, "questions/held_back.html", {"words": feedback.held_back(request.user)})
