"""The admin's page for JMdict."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.progress import path_of
from jobs.inbox import FilesForm
from jobs.models import Job
from jobs.service import start
from lexicon.dictionary import editions
from quizgen.dictionary import updating


class DictionaryForm(FilesForm):
    max_files = 1


def page(request: HttpRequest) -> HttpResponse:
    form = DictionaryForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        return redirect(start(updating.update, _("Update the dictionary"), file=form.paths()[0]))
    context = {
        "form": form,
        "edition": editions.in_use(settings.DATA_DIR),
        "damaged": editions.is_damaged(settings.DATA_DIR),
        "address": settings.JMDICT_URL,
        "jobs": _under_way(),
    }
    return render(request, "dictionary/page.html", context)


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    return redirect(next(iter(_under_way()), None) or start(updating.update, _("Update the dictionary")))


def _under_way() -> list[Job]:
    return list(Job.objects.active().filter(work=path_of(updating.update)))
