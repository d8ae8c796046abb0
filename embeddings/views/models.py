"""Listing, training, importing and managing models."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.progress import path_of
from corpora.models import Selection
from corpora.views.errors import refusing_to
from corpora.wikimedia.views import usual_contact
from embeddings import forms, inputs, service, starter, vector_files
from embeddings.models import VectorModel
from embeddings.refinement import refining
from embeddings.trainer import training
from embeddings.trainer.estimate import Estimate, estimate
from jobs.models import Job
from jobs.service import start

LARGE_JOB_SECONDS = 600
MAKERS = (
    service.train,
    service.from_category,
    service.add_field,
    service.refine,
    service.import_vectors,
    service.install_chive,
)


def index(request: HttpRequest) -> HttpResponse:
    context = {
        "models": VectorModel.objects.all(),
        "jobs": Job.objects.active().filter(work__in=[path_of(work) for work in MAKERS]),
    }
    return render(request, "embeddings/models.html", context)


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(VectorModel, pk=pk)
    form = forms.RefineForm(request.POST or None, initial={"name": f"{model.name}-refined"})
    if form.is_valid():
        title = _("Refine %(name)s") % form.cleaned_data
        return redirect(start(service.refine, title, source=model.name, **form.cleaned_data))
    steps = [forms.STEPS[step] for step in model.recipe.get("steps", [])]
    context = {"model": model, "recipe": model.recipe, "steps": steps, "form": form}
    context["dropped"] = sum(model.recipe.get("dropped", {}).values())
    return render(request, "embeddings/model.html", context)


def train(request: HttpRequest) -> HttpResponse:
    selection = Selection.objects.filter(pk=_number(request, "selection")).first()
    initial = {"selection": selection, "name": selection.name} if selection else {}
    form = forms.TrainForm(request.POST or None, initial=initial)
    if form.is_valid():
        name, selection, preset = (form.cleaned_data[field] for field in ("name", "selection", "preset"))
        job = start(
            service.train,
            _("Train %(name)s") % {"name": name},
            large=_estimate(selection.tokens, preset, form.changes()).seconds > LARGE_JOB_SECONDS,
            name=name,
            selections=[selection.name],
            preset=preset,
            changes=form.changes(),
            from_nothing=form.cleaned_data["from_nothing"],
        )
        return redirect(job)
    return render(request, "embeddings/train.html", {"form": form, "possible": Selection.objects.exists()})


def from_category(request: HttpRequest) -> HttpResponse:
    bound = (request.POST, request.FILES) if request.method == "POST" else ()
    form = forms.CategoryModelForm(*bound, initial={"contact": usual_contact()})
    if form.is_valid():
        title = _("Train %(name)s") % form.cleaned_data
        large = _estimate(form.tokens, "default", {}).seconds > LARGE_JOB_SECONDS if form.tokens else False
        return redirect(start(service.from_category, title, large=large, **form.params()))
    return render(request, "embeddings/from_category.html", {"form": form})


def training_estimate(request: HttpRequest) -> HttpResponse:
    """For `?tokens=N` or `?selection=ID`. Without a preset and its settings, it gives both presets."""
    selection = Selection.objects.filter(pk=_number(request, "selection")).first()
    tokens = selection.tokens if selection else _number(request, "tokens")
    context: dict[str, Any] = {
        "too_small": tokens < training.MIN_TOKENS,
        "is_thin": tokens < 1_000_000 and _starts_from_nothing(request),
        "cores": settings.CORES,
    }
    form = forms.TrainingSettingsForm(request.GET)
    if "preset" not in request.GET:
        context |= {preset: _estimate(tokens, preset, {}) for preset in training.PRESETS}
    elif form.is_valid():
        context["chosen"] = _estimate(tokens, form.cleaned_data["preset"], form.changes())
    else:
        context["faults"] = [field for field in form if field.errors]
    return render(request, "embeddings/_estimate.html", context)


def _starts_from_nothing(request: HttpRequest) -> bool:
    is_resized = _number(request, "dimensions") not in (0, starter.vectors().raw.dimensions)
    return is_resized or "from_nothing" in request.GET or request.GET.get("preset") == "paper"


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 15 else 0


def _estimate(tokens: int, preset: str, changes: dict[str, int]) -> Estimate:
    own = training.preset(preset, tokens).changed(changes)
    return estimate(tokens, own, settings.CORES, bool(refining.usual_steps(preset)))


def import_vectors(request: HttpRequest) -> HttpResponse:
    form = forms.ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        name, title = form.cleaned_data["name"], _("Import %(name)s") % form.cleaned_data
        return redirect(start(service.import_vectors, title, name=name, file=form.paths()[0]))
    chive = VectorModel.objects.filter(name=service.CHIVE_NAME).first()
    return render(request, "embeddings/import.html", {"form": form, "chive": chive})


@require_POST
def install_chive(request: HttpRequest) -> HttpResponse:
    under_way = Job.objects.active().filter(work=path_of(service.install_chive)).first()
    return redirect(under_way or start(service.install_chive, _("Install chiVe"), name=service.CHIVE_NAME))


def export(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    model = get_object_or_404(VectorModel, pk=pk)
    vectors = model.vectors().raw if "raw" in request.GET else model.vectors()
    name = f"{model.name}-raw.txt" if "raw" in request.GET else f"{model.name}.txt"
    response = StreamingHttpResponse(
        vector_files.text_lines(vectors), content_type="text/plain; charset=utf-8"
    )
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(VectorModel, pk=pk)
    action = request.POST.get("action")
    if action == "default":
        model.make_default()
        messages.success(request, _("%(name)s is now the default model.") % {"name": model.name})
    elif not VectorModel.objects.filter(pk=pk, is_default=False).update(for_teachers=action == "show"):
        messages.error(request, _("Teachers always see the default model. Make another the default first."))
    return redirect("embeddings:models")


@require_POST
@refusing_to("embeddings:models")
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(VectorModel.objects.exclude(origin=VectorModel.Origin.BUNDLED), pk=pk)
    inputs.delete_model(model)
    messages.success(
        request, _("%(name)s was deleted. Its questions and results are kept.") % {"name": model.name}
    )
    return redirect("embeddings:models")
