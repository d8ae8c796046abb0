"""A model's field, as a part of the model's page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.progress import path_of
from corpora.models import Selection
from corpora.views.errors import refusing_to
from embeddings import forms, service, starter
from embeddings.field import shifts
from embeddings.models import VectorModel
from jobs.models import Job
from jobs.service import start

TOP_WORDS, SHIFTS, SHIFTS_AMONG = 60, 10, 500


@refusing_to("embeddings:models")
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(VectorModel, pk=pk)
    context: dict[str, Any] = {"model": model, "field": (field := model.field())}
    if field:
        words = [word.normal_form for word in field.words]
        context |= {
            "top": field.words[:TOP_WORDS],
            "with_sentence": sum(bool(field.sentences(word)) for word in words),
            "shifts": shifts.greatest(
                words[:SHIFTS_AMONG], model.vectors().raw, starter.vectors().raw, SHIFTS
            ),
        }
    else:
        own = Selection.objects.filter(name__in=model.recipe.get("selections", []))
        context |= {"form": forms.FieldForm(initial={"selections": own}), "job": _under_way(model)}
    return render(request, "embeddings/_field.html", context)


@require_POST
def add(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(VectorModel, pk=pk)
    form = forms.FieldForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose the selection to take the field from."))
        return redirect(model)
    selections = [selection.name for selection in form.cleaned_data["selections"]]
    title = _("Find the field of %(name)s") % {"name": model.name}
    return redirect(
        _under_way(model) or start(service.add_field, title, source=model.name, selections=selections)
    )


def _under_way(model: VectorModel) -> Job | None:
    jobs = Job.objects.active().filter(work=path_of(service.add_field))
    return next((job for job in jobs if job.params["source"] == model.name), None)
