"""The "Make questions" page. It works in the web process, so it never waits behind a job."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from common.errors import UserError
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest
from quizgen.items.item import Item
from quizgen.maker.maker import Maker
from quizgen.maker.order import LeftOut, Order
from quizgen.maker.words import fields
from quizgen.questions import labels, making
from quizgen.questions.models import Batch, Question, WordList
from quizgen.questions.orders import TICKS, OrderForm, SettingsForm
from quizgen.questions.review import feedback
from quizgen.questions.wordlists import choices, picking
from quizgen.questions.wordlists.lines import Line

# Not the class's level, which would pass unseen to another class's list.
REMEMBERED = ("model", "source", "level", "pos", "difficulty", "field_model")


def make(request: SignedInRequest) -> HttpResponse:
    initial = _from_list(request) or request.session.get("last-order")
    form = OrderForm(request.POST or None, request.FILES or None, initial=initial, teacher=request.user)
    context: dict[str, Any] = {"form": form, "has_topics": bool(making.concepts())}
    if form.is_valid():
        request.session["last-order"] = _given(request, (*REMEMBERED, *TICKS.values()))
        if form.lines:
            return redirect(_keep_list(request, form))
        order = form.order(request.user, **form.targets)
        made = making.maker_for(form.cleaned_data["model"]).make(order)
        # Where the words are our choice, the teacher need not hear of those that failed.
        is_ours = form.cleaned_data["source"] in ("topic", "field") and not form.cleaned_data["field_words"]
        left_out = [] if is_ours else made.left_out
        if made.items:
            return redirect(keep_batch(request.user, form, form.title, order, made.items, left_out))
        context |= {"none_made": True, "left_out": labels.left_out(left_out)}
    context["waiting"] = Question.objects.of(request.user).filter(status=Question.Status.DRAFT).count()
    context["has_held_back"] = request.user.questions.filter(teaches=True).exclude(fault="").exists()
    return render(request, "questions/make.html", context)


def _given(request: SignedInRequest, names: Iterable[str]) -> dict[str, Any]:
    posted = request.POST
    return {
        name: posted.getlist(name) if name in TICKS.values() else posted[name]
        for name in names
        if name in posted
    }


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
        order=_given(request, (*SettingsForm.base_fields, "words")),
    )


@transaction.atomic
def keep_batch(
    teacher: User, form: SettingsForm, title: str, order: Order, items: list[Item], left_out: list[LeftOut]
) -> Batch:
    batch = teacher.batches.create(
        title=title[:200],
        model_name=form.cleaned_data["model"].name,
        seed=order.seed,
        asked=form.asked(),
        left_out=left_out,
        passage=order.passage,
    )
    Question.objects.add(teacher, items, batch=batch)
    return batch


def word_list(request: SignedInRequest, pk: int) -> HttpResponse:
    """Shows how each line was read, and then makes the questions."""
    kept = get_object_or_404(request.user.word_lists, pk=pk)
    lines = list(map(Line.from_json, kept.lines))
    found, picks = choices.of(lines, making.lexicon()), picking.picks(request.POST)
    level = request.POST.get("class_level", kept.order.get("class_level")) or choices.named_level(lines)
    form = SettingsForm(kept.order | {"class_level": level})
    if not form.is_valid():
        form = SettingsForm(kept.order | {"model": "", "class_level": ""})
    context: dict[str, Any] = {"word_list": kept, "form": form}
    if not form.is_valid():
        return render(request, "questions/word_list.html", context)
    maker = making.maker_for(form.cleaned_data["model"])
    examples = request.method == "GET" or "examples" in request.POST
    asked, unread = choices.settle(found, picks, examples)
    released = (word.entry for word in asked if str(word.entry.id) in request.POST.getlist("release"))
    feedback.release(request.user, [spelling for entry in released for spelling in entry.forms])
    order = form.order(request.user, words=asked)
    if request.method == "POST":
        made = maker.make(order)
        left_out = unread + made.left_out
        if made.items:
            return redirect(keep_batch(request.user, form, kept.title, order, made.items, left_out))
        context |= {"none_made": True, "left_out": labels.left_out(left_out)}
    rows = picking.rows(found, picks, _held_back(maker, order), fields.of(maker.features))
    context |= {
        "form": SettingsForm(initial={"class_level": order.class_level}),
        "rows": rows,
        "words": sum(not word.doubt for word in asked),
        "open": sum(row.needs_choice for row in rows),
        "has_examples": any(line.word.example for line in lines),
        "examples": examples,
        "asks_as_written": "meaning" in order.kinds,
    }
    return render(request, "questions/word_list.html", context)


def _held_back(maker: Maker, order: Order) -> set[str]:
    taught = list(map(order.taught, order.kinds))
    touched = [
        one for one in order.words or () if any(t.touch(form) for t in taught for form in one.entry.forms)
    ]
    outcomes = maker.make(replace(order, words=touched, count=None)).left_out
    return {word for word, reason, _ in outcomes if reason == "held-back"}


def topics(request: SignedInRequest) -> HttpResponse:
    """The topics that a search finds, or those under one, as choices for the form."""
    form, parent = OrderForm(request.GET, teacher=request.user), request.GET.get("under", "")
    form.is_valid()
    context: dict[str, Any] = {}
    with suppress(UserError):
        own = form.topics()
        context["topics"] = own.search() if own.searched and not parent else own.browse(parent)
        context["above"] = own.describe(parent) if parent else None
    return render(request, "questions/_topics.html", context)
