"""A level's whole vocabulary section: one click to make it, and one to approve it and hand it out."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom.models import MAX_QUESTIONS, Quiz
from quizgen.classroom.views.quizzes import publish
from quizgen.items import kinds
from quizgen.maker import mock
from quizgen.questions import handouts, making
from quizgen.questions.background.batches import Commission, keep
from quizgen.questions.exports import booklets
from quizgen.questions.exports.paper import Paper
from quizgen.questions.models import Batch, EditConflict, Question
from quizgen.questions.orders import OrderForm


@teachers_only
@require_POST
def make(request: SignedInRequest) -> HttpResponse:
    level = request.POST.get("level", "")
    form = OrderForm({"source": "level", "level": level}, teacher=request.user)
    items = []
    if level in mock.COUNTS and form.is_valid():
        order = form.order(request.user, **form.targets)
        items = mock.section(making.maker_for(form.cleaned_data["model"]), order)
    if not items:
        messages.error(request, str([*form.non_field_errors(), _("No paper could be made.")][0]))
        return redirect("questions:make")
    commission = Commission(
        order, f"{level} {kinds.title(items)}", form.cleaned_data["model"].name, form.asked()
    )
    batch = keep(request.user, commission, items, [])
    Batch.objects.filter(pk=batch.pk).update(asked=sum(mock.COUNTS[level]))
    return redirect("classroom:mock", batch.pk)


@teachers_only
def check(request: SignedInRequest, pk: int) -> HttpResponse:
    """The paper with its answers marked. Only what this page has shown is approved."""
    batch = get_object_or_404(request.user.batches, pk=pk)
    kept = Question.objects.of(request.user).filter(batch=batch).exclude(status=Question.Status.REJECTED)
    questions = list(kept.order_by("pk")[:MAX_QUESTIONS])
    state = " ".join(f"{question.pk}.{question.current_id}" for question in questions)
    if request.method == "POST" and questions:
        if request.POST.get("state") == state and _approve(questions):
            return _hand_out(request, batch, questions)
        messages.warning(
            request, _("The questions have changed since you opened this page. Check them again.")
        )
        return redirect(request.path)
    paper = Paper(batch.title, handouts.entries((one.pk, one.item) for one in questions))
    context = {"batch": batch, "booklets": booklets.of(paper), "count": len(questions), "state": state}
    return render(request, "classroom/mock.html", context)


def _approve(questions: list[Question]) -> bool:
    try:
        with transaction.atomic():
            for question in questions:
                if question.status == Question.Status.DRAFT:
                    question.decide(Question.Status.APPROVED)
    except EditConflict:
        return False
    return True


def _hand_out(request: SignedInRequest, batch: Batch, questions: list[Question]) -> HttpResponse:
    if "publish" in request.POST:
        quiz = Quiz(
            teacher=request.user, title=batch.title, shuffle_questions=False, exam_allows_guests=False
        )
        return publish(request, quiz, questions)
    return redirect(reverse("questions:export", query={"batch": batch.pk, "title": batch.title}))
