"""Sharing a quiz with the school, and making new quizzes from old ones."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import copying
from quizgen.classroom.models import Classroom, Quiz
from quizgen.classroom.views.classes import own_class
from quizgen.classroom.views.quizzes import QUIZZES_PER_PAGE, led_quiz, own_quiz


class CopyForm(forms.Form):
    classroom = forms.ModelChoiceField(
        Classroom.objects.none(),
        label=gettext_lazy("Who takes it"),
        required=False,
        empty_label=gettext_lazy("Anyone with the link"),
    )

    def __init__(self, teacher: User, data: Any) -> None:
        super().__init__(data, label_suffix="")
        classroom: Any = self.fields["classroom"]
        classroom.queryset = Classroom.objects.managed_by(teacher).current().order_by("name")


class NextClassForm(forms.Form):
    classroom = forms.ModelChoiceField(
        Classroom.objects.none(),
        label=gettext_lazy("Copy to"),
        required=False,
        empty_label=gettext_lazy("A new class"),
    )
    name = forms.CharField(label=gettext_lazy("Name of the new class"), max_length=80, required=False)
    quiz = forms.ModelMultipleChoiceField(
        Quiz.objects.none(), error_messages={"required": gettext_lazy("Tick at least one quiz.")}
    )

    def __init__(self, teacher: User, source: Classroom, data: Any) -> None:
        super().__init__(data, label_suffix="")
        fields: Any = self.fields
        fields["classroom"].queryset = (
            Classroom.objects.managed_by(teacher).current().exclude(pk=source.pk).order_by("name")
        )
        fields["quiz"].queryset = source.quizzes.order_by("pk")

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["classroom"] or self.cleaned_data["name"]):
            self.add_error("name", _("Name the new class, or choose one that you have."))


def _tell_left_out(request: SignedInRequest, source: Quiz, made: copying.Made) -> None:
    if made.left_out:
        text = _("Left out of “%(quiz)s”, as void, no longer approved or giving another away: %(words)s")
        messages.warning(request, text % {"quiz": source, "words": "、".join(made.left_out)})


@teachers_only
@require_POST
def share(request: SignedInRequest, pk: int) -> HttpResponse:
    quiz = led_quiz(request, pk)
    quiz.shared = request.POST.get("shared") == "yes"
    quiz.save(update_fields=["shared"])
    messages.success(request, _("The settings are saved."))
    return redirect(quiz)


@teachers_only
def shared(request: SignedInRequest) -> HttpResponse:
    found = Quiz.objects.filter(shared=True).select_related("teacher").annotate(size=Count("questions"))
    search = request.GET.get("q", "").strip()
    page = Paginator(found.filter(title__icontains=search).order_by("-pk"), QUIZZES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "classroom/shared.html", {"page": page, "search": search})


@teachers_only
@never_cache
def copy(request: SignedInRequest, pk: int) -> HttpResponse:
    """Shows neither the source's link nor its code, with which a colleague's learners could sit it."""
    source = get_object_or_404(
        Quiz.objects.managed_by(request.user) | Quiz.objects.filter(shared=True), pk=pk
    )
    form = CopyForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        made = copying.copy(source, request.user, form.cleaned_data["classroom"])
        _tell_left_out(request, source, made)
        if made.quiz:
            messages.success(request, _("This is your copy. Learners see it once you open it."))
        return redirect(made.quiz or request.path)
    context = {
        "source": source,
        "form": form,
        "questions": copying.usable(source.questions.select_related("version"), request.user),
        "is_secret": copying.is_secret(source),
    }
    return render(request, "classroom/quiz_copy.html", context)


@teachers_only
def copy_to_next_class(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    form = NextClassForm(request.user, classroom, request.POST or None)
    if form.is_valid():
        target = form.cleaned_data["classroom"] or Classroom.objects.create(
            teacher=request.user, name=form.cleaned_data["name"], allow_guests=classroom.allow_guests
        )
        count = 0
        for source in form.cleaned_data["quiz"]:
            made = copying.copy(source, request.user, target)
            _tell_left_out(request, source, made)
            count += bool(made.quiz)
        text = _("Quizzes copied: %(count)s. Learners see each one once you open it.")
        messages.success(request, text % {"count": count})
        return redirect(target)
    ticked = request.POST.getlist("quiz")
    quizzes = [
        (quiz, not form.is_bound or str(quiz.pk) in ticked) for quiz in classroom.quizzes.order_by("pk")
    ]
    return render(
        request, "classroom/class_copy.html", {"classroom": classroom, "form": form, "quizzes": quizzes}
    )


@teachers_only
@require_POST
def retest(request: SignedInRequest, pk: int) -> HttpResponse:
    source, ticked = own_quiz(request, pk), request.POST.getlist("question")
    missed = [one for one in source.questions.select_related("version") if str(one.pk) in ticked]
    try:
        made = copying.retest(source, request.user, missed)
    except UserError as error:
        messages.error(request, translated(error))
        return redirect("classroom:results", pk)
    _tell_left_out(request, source, made)
    if not made.quiz:
        messages.error(request, _("Tick at least one approved question."))
        return redirect("classroom:results", pk)
    messages.success(request, _("The quiz is published. Share its link or code."))
    return redirect(made.quiz)
