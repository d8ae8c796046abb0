from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

import lexicon.dictionary.store
from common.errors import UserError
from common.messages import translated
from corpora import insight, service
from corpora.forms import RulesForm, SelectionForm
from corpora.models import Corpus, Selection
from corpora.rules import Chosen
from corpora.views.errors import errors_of, explaining

LEVELS = ("N5", "N4", "N3", "N2", "N1")


def create(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus, pk=pk)
    copied = corpus.selections.filter(name=request.GET.get("copy", "").replace("\0", "")).first()
    form = SelectionForm(
        corpus,
        request.POST if request.method == "POST" else None,
        initial=RulesForm.values_of(copied.rules) if copied else None,
    )
    if form.is_valid():
        try:
            return redirect(service.create_selection(form.cleaned_data["name"], corpus, form.rules))
        except UserError as error:
            form.add_error(None, translated(error))
    return render(request, "corpora/select.html", {"corpus": corpus, "form": form})


@explaining
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    selection = get_object_or_404(Selection.objects.select_related("corpus"), pk=pk)
    corpus, rules = selection.corpus, selection.rules
    form = RulesForm(corpus, initial=RulesForm.values_of(rules))
    context = {"selection": selection, "rules": rules, "form": form, **_insight(corpus, corpus.choose(rules))}
    return render(request, "corpora/selection.html", context)


@require_POST
@explaining
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    selection = get_object_or_404(Selection, pk=pk)
    service.delete(selection)
    messages.success(request, _("“%(name)s” was deleted.") % {"name": selection.name})
    return redirect(selection.corpus)


# The rules can outgrow an address, so the three fragments below take them by POST. They change nothing.
@require_POST
@explaining
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    form = _rules_form(request, pk)
    context = _insight(form.corpus, form.chosen) if form.is_valid() else {"errors": errors_of(form)}
    return render(request, "corpora/_preview.html", {**context, "editing": True})


@require_POST
@explaining
def coverage(request: HttpRequest, pk: int) -> HttpResponse:
    form = _rules_form(request, pk)
    if not form.is_valid():
        return render(request, "corpora/_errors.html", {"errors": errors_of(form)})
    words = lexicon.dictionary.store.load(settings.CACHE_DIR, settings.DATA_DIR)
    levels = {level: words.level_normal_forms(level) for level in LEVELS}
    rows, is_exact = insight.coverage(form.corpus.store(), form.chosen.articles, levels)
    context = {"rows": rows, "is_exact": is_exact, "rare": insight.RARE, "common": insight.COMMON}
    return render(request, "corpora/_coverage.html", context)


@require_POST
@explaining
def trace(request: HttpRequest, pk: int) -> HttpResponse:
    form = _rules_form(request, pk)
    if not form.is_valid():
        return render(request, "corpora/_errors.html", {"errors": errors_of(form)})
    store = form.corpus.store()
    article = store.find_title(request.POST.get("title", ""))
    if article is None:
        raise UserError("This corpus has no article with that title.")
    context = {
        "example": insight.explain(store, form.chosen, article),
        "is_in": article in form.chosen.articles,
    }
    return render(request, "corpora/_trace.html", context)


def _rules_form(request: HttpRequest, pk: int) -> RulesForm:
    return RulesForm(get_object_or_404(Corpus, pk=pk), request.POST)


def _insight(corpus: Corpus, chosen: Chosen) -> dict[str, Any]:
    depths, branches = insight.drift(corpus.store(), chosen)
    return {
        "corpus": corpus,
        "chosen": chosen,
        "articles": len(chosen.articles),
        "depths": depths,
        "branches": branches,
        "examples": insight.examples(corpus.store(), chosen),
    }
