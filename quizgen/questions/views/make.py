"""The "Make questions" page. A quick order is made at once, and a slow one by a job."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_noop

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.roles import SignedInRequest
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order
from quizgen.maker.words import fields
from quizgen.questions import labels, making
from quizgen.questions.background import batches
from quizgen.questions.background.batches import Commission
from quizgen.questions.background.starting import Started, start
from quizgen.questions.models import Question, WordList
from quizgen.questions.orders import TICKS, OrderForm, SettingsForm
from quizgen.questions.review import feedback
from quizgen.questions.views.waiting import onward
from quizgen.questions.wordlists import choices, picking
from quizgen.questions.wordlists.lines import Line

# Not the class's level, which would pass unseen to another class's list.
REMEMBERED = ("model", "source", "level", "pos", "difficulty", "field_model")


def make(request: SignedInRequest) -> HttpResponse:
    earlier = Started.behind(request)
    initial = _from_job(earlier) if earlier else _from_list(request) or request.session.get("last-order")
    form = OrderForm(request.POST or None, request.FILES or None, initial=initial, teacher=request.user)
    result = earlier.result if earlier else {}
    if form.is_valid():
        request.session["last-order"] = _given(request.POST, (*REMEMBERED, *TICKS.values()))
        if form.lines:
            return redirect(_keep_list(request, form))
        # Where the words are our choice, the teacher need not hear of those that failed.
        is_ours = form.cleaned_data["source"] in ("topic", "field") and not form.cleaned_data["field_words"]
        order = form.order(request.user, **form.targets)
        outcome = _commission(request, form, order, form.title, names_left_out=not is_ours)
        if isinstance(outcome, HttpResponse):
            return outcome
        result = outcome
    context = {"form": form, "has_topics": bool(making.concepts())} | _none_made(result)
    context["all_started"] = Started.unseen(request.user)
    context["waiting"] = Question.objects.of(request.user).filter(status=Question.Status.DRAFT).count()
    context["has_held_back"] = request.user.questions.filter(teaches=True).exclude(fault="").exists()
    return render(request, "questions/make.html", context)


def _commission(
    request: SignedInRequest, form: SettingsForm, order: Order, title: str, **more: Any
) -> HttpResponse | dict[str, Any]:
    """Leads to the batch or to its job, or else gives the result that the form is to be shown with."""
    commission = Commission(order, title, form.cleaned_data["model"].name, form.asked(), **more)
    try:
        try:
            result = batches.at_once(request.user, commission)
        except batches.TooSlow:
            name = gettext_noop("Making questions")
            # The form tells which words they are, and there may be thousands.
            wish = replace(commission, order=replace(order, seed=0, words=None)).to_json()
            return redirect(start(request, batches.make, name, title, commission.to_json(), wish))
    except UserError as error:
        form.add_error(None, translated(error))
        return {}
    return onward(request, result) or result


def _none_made(result: dict[str, Any]) -> dict[str, Any]:
    return (
        {"none_made": True, "left_out": labels.left_out(result["left_out"])} if "left_out" in result else {}
    )


def _given(posted: QueryDict, names: Iterable[str]) -> dict[str, Any]:
    return {
        name: posted.getlist(name) if name in (*TICKS.values(), "field_words") else posted[name]
        for name in names
        if name in posted
    }


def _from_job(earlier: Started) -> dict[str, Any]:
    """The form as it was. A passage that came as a file is now its text."""
    passage = earlier.typed.get("passage") or earlier.given["order"]["passage"]
    return _given(earlier.typed, OrderForm.base_fields) | {"passage": passage}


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
        order=_given(request.POST, (*SettingsForm.base_fields, "words")),
    )


def word_list(request: SignedInRequest, pk: int) -> HttpResponse:
    """Shows how each line was read, and then makes the questions."""
    kept = get_object_or_404(request.user.word_lists, pk=pk)
    lines = list(map(Line.from_json, kept.lines))
    earlier = Started.behind(request)
    posted, result = (earlier.typed, earlier.result) if earlier else (request.POST, {})
    found, picks = choices.of(lines, making.lexicon()), picking.picks(posted)
    level = posted.get("class_level", kept.order.get("class_level")) or choices.named_level(lines)
    form = SettingsForm(kept.order | {"class_level": level})
    if not form.is_valid():
        form = SettingsForm(kept.order | {"model": "", "class_level": ""})
    context: dict[str, Any] = {"word_list": kept, "form": form}
    if not form.is_valid():
        return render(request, "questions/word_list.html", context)
    maker = making.maker_for(form.cleaned_data["model"])
    examples = (request.method == "GET" and not earlier) or "examples" in posted
    asked, unread = choices.settle(found, picks, examples)
    released = (word.entry for word in asked if str(word.entry.id) in request.POST.getlist("release"))
    feedback.release(request.user, [spelling for entry in released for spelling in entry.forms])
    order = form.order(request.user, words=asked)
    if request.method == "POST":
        outcome = _commission(request, form, order, kept.title, unread=unread)
        if isinstance(outcome, HttpResponse):
            return outcome
        result = outcome
    rows = picking.rows(found, picks, _held_back(maker, order), fields.of(maker.features))
    context |= _none_made(result) | {
        "refusal": form.non_field_errors(),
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
