"""Starting comparisons and experiments, and keeping benchmarks."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpora.models import Corpus
from corpora.views.errors import refusing_to
from embeddings import forms, inputs
from embeddings.lab import benchmarks, service
from embeddings.models import Benchmark, Report, VectorModel
from jobs.service import start


def index(request: HttpRequest) -> HttpResponse:
    form = forms.CompareForm(request.POST or None, initial={"models": list(VectorModel.objects.all()[:6])})
    if form.is_valid():
        names, raw = [model.name for model in form.cleaned_data["models"]], form.cleaned_data["raw"]
        return redirect(
            start(service.compare, _("Compare models"), models=names, raw=raw, **form.benchmarks())
        )
    page = Paginator(Report.objects.defer("figures"), 20).get_page(request.GET.get("page"))
    return render(request, "embeddings/lab.html", {"form": form, "page": page})


def subsets(request: HttpRequest) -> HttpResponse:
    form = forms.SubsetsForm(request.POST or None)
    if form.is_valid():
        corpus = form.cleaned_data["corpus"].name
        params = {name: form.cleaned_data[name] for name in ("groups", "preset", "seed")} | form.benchmarks()
        title = _("Subset experiment on %(name)s") % {"name": corpus}
        return redirect(start(service.subset_experiment, title, large=True, corpus=corpus, **params))
    return render(request, "embeddings/subsets.html", {"form": form, "possible": Corpus.objects.exists()})


def benchmark_list(request: HttpRequest) -> HttpResponse:
    form = forms.BenchmarkForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        benchmark = form.save()
        messages.success(
            request, _("%(name)s was added. Choose it when you compare models.") % {"name": benchmark}
        )
        return redirect("embeddings:benchmarks")
    context = {
        "form": form,
        "benchmarks": Benchmark.objects.defer("rows"),
        "bundled": len(benchmarks.bundled_questions()),
    }
    return render(request, "embeddings/benchmarks.html", context)


@require_POST
@refusing_to("embeddings:benchmarks")
def delete_benchmark(request: HttpRequest, pk: int) -> HttpResponse:
    inputs.delete_benchmark(get_object_or_404(Benchmark, pk=pk))
    return redirect("embeddings:benchmarks")
