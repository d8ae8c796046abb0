"""The review screen. Every answer is the whole page, of which htmx keeps the desk."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from quizgen.accounts.roles import SignedInRequest
from quizgen.maker import thresholds
from quizgen.questions import labels, making
from quizgen.questions.forms import QuestionForm
from quizgen.questions.models import EditConflict, Question, QuestionVersion, Tag
from quizgen.questions.review import readings, swaps
from quizgen.questions.review.queue import Queue
from quizgen.questions.review.undo import History

Status = Question.Status


class _Numbers(forms.Form):
    """The screen's own parameters. One that is malformed counts as missing."""

    batch = forms.IntegerField()
    question = forms.IntegerField()
    revision = forms.IntegerField()
    restore = forms.IntegerField()
    since = forms.FloatField(min_value=0, max_value=2**33)
    seen = forms.FloatField(min_value=0, max_value=2**33)


@never_cache
def review(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    return Desk(request, pk).respond()


def _offer(question: Question, versions: Iterable[QuestionVersion]) -> swaps.Offer:
    return swaps.offer(question.item, making.maker_behind(question), [version.item for version in versions])


class Desk:
    def __init__(self, request: SignedInRequest, pk: int | None) -> None:
        self.request = request
        self.single = pk
        numbers = _Numbers(request.GET.dict() | request.POST.dict())
        numbers.is_valid()
        self.given = numbers.cleaned_data
        self.opened = timezone.now().timestamp()
        self.since = self.given.get("since", self.opened)
        self.queue = self._queue()
        self.history = History(request, self.queue.scope)
        self.shown: int | None = pk or self.given.get("question")
        self.context: dict[str, Any] = {}

    def _queue(self) -> Queue:
        user = self.request.user
        questions = Question.objects.of(user)
        if self.single is not None:
            get_object_or_404(questions, pk=self.single)
            return Queue(questions.filter(pk=self.single), f"question={self.single}")
        if "batch" in self.given:
            batch = get_object_or_404(user.batches.all(), pk=self.given["batch"])
            return Queue(questions.filter(batch=batch), f"batch={batch.pk}", batch)
        # What has been decided in this visit stays in the list.
        of_this_visit = Q(status=Status.DRAFT) | Q(changed_at__gte=datetime.fromtimestamp(self.since, UTC))
        return Queue(questions.filter(of_this_visit), f"since={self.since}")

    def respond(self) -> HttpResponse:
        if self.request.method == "POST":
            try:
                self._act()
            except EditConflict:
                self.context["conflict"] = True
            self.queue.refresh()
        if not self.queue.place_of(self.shown):
            self.shown = self.single or self.queue.next_draft()
        question = self.queue.questions.filter(pk=self.shown).first() if self.shown else None
        if question and "edit" in self.request.GET:
            self.context["form"] = QuestionForm.of(question)
        return render(
            self.request, "questions/review.html", self._frame() | self._card(question) | self.context
        )

    def _act(self) -> None:
        post = self.request.POST
        if "undo" in post:
            if self.history:
                self.shown = self.history.undo()[0].pk
                self.context["done"] = _("Undone.")
            return
        if "rest" in post:
            return self._approve_rest()
        question = self.queue.questions.filter(pk=self.shown or 0).first()
        if not question:
            raise EditConflict
        question.revision = self.given.get("revision", 0)
        with self.history.step([question]):
            if "approve" in post:
                self._decide(question, Status.APPROVED, "", _("Approved %(word)s."))
            elif post.get("reject") in Question.Fault:
                self._decide(question, Status.REJECTED, post["reject"], _("Rejected %(word)s."))
            elif "swap" in post:
                if not (item := _offer(question, question.versions.all()).find(post["swap"])):
                    raise EditConflict
                question.revise(item, self.request.user)
                self.context["done"] = _("Swapped.")
            elif "reading" in post:
                if not (item := readings.corrected(question.item, post["reading"])):
                    raise EditConflict
                question.revise(item, self.request.user)
                self.context["done"] = _("Saved.")
            elif "restore" in self.given:
                question.restore(get_object_or_404(question.versions.all(), pk=self.given["restore"]))
                self.context["done"] = _("Restored.")
            elif "save" in post:
                self._save(question)
            else:
                raise Http404

    def _decide(self, question: Question, status: str, fault: str, message: str) -> None:
        question.decide(status, fault)
        self.shown = self.queue.next_draft(after=question.pk)
        self.context["done"] = message % {"word": question.target}

    def _approve_rest(self) -> None:
        # A question that came or changed after the page was drawn has not been seen.
        seen = datetime.fromtimestamp(self.given.get("seen", 0), UTC)
        waiting = self.queue.questions.filter(status=Status.DRAFT, changed_at__lte=seen)
        rest = list(waiting.doubtful_first().prefetch_related("tags"))
        with self.history.step(rest):
            for question in rest:
                question.decide(Status.APPROVED)
        self.shown = None
        message = ngettext("Approved %(count)d question.", "Approved %(count)d questions.", len(rest))
        self.context["done"] = message % {"count": len(rest)}

    def _save(self, question: Question) -> None:
        # The form stays on the page unless this gets to its end, so that nothing typed is lost.
        form = self.context["form"] = QuestionForm(self.request.POST, question=question)
        if not form.is_valid():
            self.context["revision"] = question.revision
            return
        question.revise(form.item, self.request.user)
        question.tags.set(Tag.named(form.cleaned_data["tags"]))
        del self.context["form"]
        self.context["done"] = _("Saved.")

    def _frame(self) -> dict[str, Any]:
        queue = self.queue
        return {
            "queue": queue,
            "here": f"{self.request.path}?{queue.scope}",
            "single": self.single,
            "places": queue.around(self.shown),
            "place": queue.place_of(self.shown),
            "previous": queue.beside(self.shown, -1),
            "next": queue.beside(self.shown, 1),
            "can_undo": bool(self.history),
            "seen": repr(timezone.now().timestamp()),
            "left_out": labels.left_out(queue.batch.left_out) if queue.batch else [],
        }

    def _card(self, question: Question | None) -> dict[str, Any]:
        if not question:
            return {}
        versions = question.versions.select_related("author").order_by("-number")
        return {
            "question": question,
            "revision": question.revision,
            "item": question.item,
            "offer": _offer(question, versions),
            "concerns": question.concerns.filter(settled=False),
            "versions": versions,
            "doubtful": thresholds.DOUBTFUL,
            "faults": Question.Fault.choices,
        }
