from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from corpora import outlines, service
from corpora.forms import CategoriesForm, ImportForm, TablesForm
from corpora.models import Corpus, Selection
from corpora.rules import SUBJECTS
from corpora.views.errors import explaining
from jobs.models import Job
from jobs.service import start

DROPPED = {
    "redirect": gettext_lazy("Redirects"),
    "other_namespace": gettext_lazy("Talk, template and other pages"),
    "category_page": gettext_lazy("Category pages (used for the tree)"),
    "other_category": gettext_lazy("Outside the chosen categories"),
    "empty": gettext_lazy("Blank pages"),
    "duplicate": gettext_lazy("Given twice"),
    "oversized": gettext_lazy("Over the size limit"),
    "too_deep": gettext_lazy("Nested too deeply"),
    "malformed": gettext_lazy("Malformed records"),
    "no_text_field": gettext_lazy("Records with no “text” field"),
    "not_wikitext": gettext_lazy("Not wikitext"),
}


def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "corpora": Corpus.objects.all(),
        "selections": Selection.objects.select_related("corpus"),
        "importing": Job.objects.active().filter(work__startswith="corpora."),
    }
    return render(request, "corpora/list.html", context)


def import_files(request: HttpRequest) -> HttpResponse:
    bound = (request.POST, request.FILES) if request.method == "POST" else ()
    kept = {"name": request.GET.get("name"), "server_files": request.GET.getlist("server_files")}
    form = (TablesForm if "tree" in request.POST else ImportForm)(*bound, label_suffix="", initial=kept)
    only = CategoriesForm(
        request.POST if bound else None, label_suffix="", initial=CategoriesForm.typed(request.GET)
    )
    if form.is_valid() and ("tree" in request.POST or only.is_valid()):
        name = form.cleaned_data["name"]
        if "tree" in request.POST:
            back = {field: form.cleaned_data[field] for field in kept} | CategoriesForm.typed(request.POST)
            return redirect(start(outlines.read, _("Read the category tree"), files=form.paths(), back=back))
        title = _("Import %(name)s") % {"name": name}
        return redirect(start(service.import_corpus, title, name=name, files=form.paths(), **only.limit()))
    return render(request, "corpora/import.html", {"form": form, "only": only, "outline": outlines.latest()})


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus, pk=pk)
    context = {
        "corpus": corpus,
        "selections": corpus.selections.all(),
        "dropped": [(DROPPED[reason], count) for reason, count in corpus.dropped.items()],
    }
    return render(request, "corpora/corpus.html", context)


@require_POST
@explaining
def subjects(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus, pk=pk)
    made = {selection.rules.include[0] for selection in service.create_subject_selections(corpus)}
    if made:
        messages.success(request, _("Subject selections ready: %(count)d.") % {"count": len(made)})
    if missing := [subject for subject in SUBJECTS if subject not in made]:
        messages.warning(
            request, _("This corpus has no articles under %(names)s.") % {"names": ", ".join(missing)}
        )
    return redirect(corpus)


@require_POST
@explaining
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus, pk=pk)
    service.delete(corpus)
    messages.success(request, _("“%(name)s” was deleted.") % {"name": corpus.name})
    return redirect("corpora:list")
