"""Installing a concept dictionary, and starting Ohno's experiment."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.progress import path_of
from corpora.views.errors import refusing_to
from embeddings import forms, inputs
from embeddings.concepts import dictionary, service
from jobs.models import Job
from jobs.service import start


def index(request: HttpRequest) -> HttpResponse:
    form = forms.ConceptFilesForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        return redirect(
            start(service.import_dictionary, _("Import a concept dictionary"), paths=form.paths())
        )
    context = {"form": form, "dictionary": dictionary.installed(settings.DATA_DIR)}
    return render(request, "embeddings/concepts.html", context)


@require_POST
def install_wordnet(request: HttpRequest) -> HttpResponse:
    under_way = Job.objects.active().filter(work=path_of(service.install_wordnet)).first()
    return redirect(under_way or start(service.install_wordnet, _("Install Japanese WordNet")))


@require_POST
@refusing_to("embeddings:concepts")
def remove(request: HttpRequest) -> HttpResponse:
    inputs.delete_concepts(_("Concept dictionary"))
    messages.success(request, _("The concept dictionary was removed."))
    return redirect("embeddings:concepts")


def experiment(request: HttpRequest) -> HttpResponse:
    on_model = "model" in request.POST
    model_form = forms.WordModelForm(request.POST if on_model else None)
    corpus_form = forms.ConceptFilesForm(None if on_model else request.POST or None, request.FILES or None)
    title = _("Concept experiment")
    if model_form.is_valid():
        return redirect(
            start(service.run_experiment, title, paths=[], model=model_form.cleaned_data["model"].name)
        )
    if corpus_form.is_valid():
        return redirect(start(service.run_experiment, title, paths=corpus_form.paths()))
    possible = dictionary.location(settings.DATA_DIR).exists()
    context = {"model_form": model_form, "corpus_form": corpus_form, "possible": possible}
    return render(request, "embeddings/concept_experiment.html", context)
