"""The page on which a teacher waits for a long batch or a big import."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from jobs import service
from jobs.models import Job, Status, Worker
from quizgen.accounts.roles import SignedInRequest
from quizgen.questions.background.starting import Started
from quizgen.questions.models import Batch


@never_cache
def waiting(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting to it cancels."""
    service.recover()
    job = get_object_or_404(Job.objects.defer("params"), pk=pk, owner=request.user)
    if request.method == "POST":
        job.cancel()
    is_polled = "HX-Request" in request.headers
    if job.is_active and not job.cancel_requested:
        context = {"job": job, "has_worker": Worker.objects.alive().exists()}
        if is_polled:
            return render(request, "questions/_waiting.html", context)
        return render(request, "questions/waiting.html", context | {"started": Started(job)})
    # A reload that is redirected leaves this page out of the history, so Back leads to the form.
    return HttpResponseClientRefresh() if is_polled else _ended(request, job)


def _ended(request: SignedInRequest, job: Job) -> HttpResponse:
    is_news = Job.objects.filter(pk=job.pk, seen=False).update(seen=True)
    started = Started(job)
    if job.status == Status.FAILED:
        messages.error(request, job.error)
    elif job.status != Status.DONE and is_news:
        messages.info(request, _("Cancelled. Nothing was added to the bank."))
    return onward(request, started.result) or redirect(started.form_url)


def onward(request: SignedInRequest, result: dict[str, Any]) -> HttpResponse | None:
    """Where work that succeeded leads."""
    if skipped := result.get("skipped"):
        message = ngettext(
            "%(count)d question was already in your bank.",
            "%(count)d questions were already in your bank.",
            skipped,
        )
        messages.info(request, message % {"count": skipped})
    if "batch" in result:
        return redirect(Batch(pk=result["batch"]))
    return redirect("questions:bank") if skipped else None
