"""The "Make questions" page. It works in the web process, so it never waits behind a job."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from embeddings.concepts import topics as concept_topics
from embeddings.models import VectorModel
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest
from quizgen.items.item import Item
from quizgen.maker.order import LeftOut, Order
from quizgen.questions import labels, making
from quizgen.questions.models import Batch, Question, WordList
from quizgen.questions.orders import OrderForm, SettingsForm
from quizgen.questions.review import feedback
from quizgen.questions.wordlists import choices, picking
from quizgen.questions.wordlists.lines import Line

REMEMBERED = ("model", "source", "level", "pos", "difficulty")


def make(request: SignedInRequest) -> HttpResponse:
    initial = _from_list(request) or request.session.get("last-order")
    form = OrderForm(request.POST or None, request.FILES or None, initial=initial, teacher=request.user)
    context: dict[str, Any] = {"form": form, "has_topics": bool(making.concepts())}
    if form.is_valid():
        request.session["last-order"] = {
            name: request.POST[name] for name in REMEMBERED if name in request.POST
        }
        if form.lines:
            return redirect(_keep_list(request, form))
        order = form.order(request.user, **form.targets)
        made = making.maker_for(form.cleaned_data["model"]).make(order)
        # A topic's words are our choice, so the teacher need not hear of those that failed.
        left_out = [] if form.cleaned_data["source"] == "topic" else made.left_out
        if made.items:
            return redirect(_keep_batch(request.user, form, form.title, order, made.items, left_out))
        context |= {"none_made": True, "left_out": labels.left_out(left_out)}
    context["waiting"] = Question.objects.of(request.user).filter(status=Question.Status.DRAFT).count()
    context["has_held_back"] = request.user.questions.filter(teaches=True).exclude(fault="").exists()
    return render(request, "questions/make.html", context)


def _from_list(request: SignedInRequest) -> dict[str, Any] | None:
    """The form as it was, for a teacher who comes back to change their list."""
    pk = request.GET.get("list", "")
    kept = request.user.word_lists.filter(pk=pk[:18]).first() if pk.isdecimal() else None
    if not kept:
        return None
    read = "\n".join(str(Line.from_json(line).word) for line in kept.lines)
    return kept.order | {"source": "words", "words": kept.order.get("words") or read}


def _keep_list(request: SignedInRequest, form: OrderForm) -> WordList:
    kept = request.user.word_lists
    kept.filter(pk__in=list(kept.order_by("-pk").values_list("pk", flat=True)[WordList.KEPT - 1 :])).delete()
    return kept.create(
        title=form.title[:200],
        lines=[line.to_json() for line in form.lines],
        order={
            name: request.POST[name] for name in (*SettingsForm.base_fields, "words") if name in request.POST
        },
    )


@transaction.atomic
def _keep_batch(
    teacher: User, form: SettingsForm, title: str, order: Order, items: list[Item], left_out: list[LeftOut]
) -> Batch:
    batch = teacher.batches.create(
        title=title[:200],
        model_name=form.cleaned_data["model"].name,
        seed=order.seed,
        asked=form.asked(),
        left_out=left_out,
    )
    Question.objects.add(teacher, items, batch=batch)
    return batch


def word_list(request: SignedInRequest, pk: int) -> HttpResponse:
    """Shows how each line was read, and then makes the questions."""
    kept = get_object_or_404(request.user.word_lists, pk=pk)
    found = choices.of(map(Line.from_json, kept.lines), making.lexicon())
    picks = picking.picks(request.POST)
    form = SettingsForm(kept.order)
    if not form.is_valid():
        form = SettingsForm(kept.order | {"model": ""})
    context: dict[str, Any] = {"word_list": kept, "form": form}
    if not form.is_valid():
        return render(request, "questions/word_list.html", context)
    maker = making.maker_for(form.cleaned_data["model"])
    asked, unread = choices.settle(found, picks)
    if request.method == "POST":
        feedback.release(request.user, request.POST.getlist("release"))
    order = form.order(request.user, words=asked)
    if request.method == "POST":
        made = maker.make(order)
        if made.items:
            return redirect(
                _keep_batch(request.user, form, kept.title, order, made.items, unread + made.left_out)
            )
        context |= {"none_made": True, "left_out": labels.left_out(unread + made.left_out)}
    touched = [word for word in asked if any(map(order.feedback.touch, word.entry.forms))]
    outcomes = maker.make(replace(order, words=touched, count=None)).left_out
    held_back = {word for word, reason, _ in outcomes if reason == "held-back"}
    rows = picking.rows(found, picks, held_back)
    context |= {"rows": rows, "words": len(asked), "open": sum(row.needs_choice for row in rows)}
    return render(request, "questions/word_list.html", context)


def topics(request: SignedInRequest) -> HttpResponse:
    """The topics that a search finds, or those under one, as choices for the form."""
    dictionary, model = making.concepts(), VectorModel.objects.default()
    vectors = model.vectors() if model else None
    text, parent = request.GET.get("topic_search", "").strip()[:50], request.GET.get("under", "")
    found, above = [], None
    if dictionary and text and not parent:
        found = concept_topics.search(dictionary, text, vectors)
        found.sort(key=lambda topic: text not in topic.label)
    elif dictionary:
        found = concept_topics.browse(dictionary, parent, vectors, limit=20)
        above = concept_topics.describe(dictionary, parent, vectors) if parent else None
    return render(request, "questions/_topics.html", {"topics": found, "above": above})
