"""What colleagues have shared, to copy into one's own bank."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest
from quizgen.questions import sharing
from quizgen.questions.forms import BankFilter, question_ids
from quizgen.questions.models import QuestionQuerySet

PAGE_SIZE = 100


class SharedFilter(BankFilter):
    owner = forms.ChoiceField(label=gettext_lazy("Teacher"), required=False)

    def __init__(self, query: QueryDict, user: User) -> None:
        super().__init__(query, user)
        self.fields["status"].widget = forms.HiddenInput()
        owners = User.objects.filter(pk__in=self.within().values("owner")).order_by("name")
        owner: Any = self.fields["owner"]
        owner.choices = [("", _("Any")), *((one.pk, str(one)) for one in owners)]

    def within(self) -> QuestionQuerySet:
        return sharing.shared_with(self.user)

    def questions(self) -> QuestionQuerySet:
        found = super().questions()
        return found.filter(owner=owner) if (owner := self.cleaned_data.get("owner")) else found


def shared(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        return _copy(request)
    filters = SharedFilter(request.GET, request.user)
    found = filters.questions().prefetch_related("tags").order_by("-pk")
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "filters": filters,
        "page": page,
        "has_any": filters.within().exists(),
        "owned": sharing.in_bank(request.user, list(page)),
    }
    return render(request, "questions/shared.html", context)


def _copy(request: SignedInRequest) -> HttpResponse:
    ticked = question_ids(request.POST.getlist("question"))
    questions = list(sharing.shared_with(request.user).filter(pk__in=ticked).order_by("pk"))
    if len(questions) < len(ticked):
        messages.warning(request, _("Some of the questions are no longer shared, and were not copied."))
    elif not ticked:
        messages.error(request, _("Tick the questions first."))
    if not questions:
        return redirect(request.get_full_path())
    owners = "、".join(dict.fromkeys(str(question.owner) for question in questions))
    sharing.copy(request.user, questions, _("From %(name)s") % {"name": owners})
    messages.success(request, _("Copied to your bank: %(count)s.") % {"count": len(questions)})
    return redirect(reverse("questions:bank"))
