"""The category tree, one level at a time."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from corpora import outlines
from corpora.forms import CategoriesForm
from corpora.models import Corpus
from corpora.rules import Rules, choose
from corpora.store import Store
from corpora.views.errors import errors_of, explaining

PAGE_SIZE = 50
MAX_FOUND = 500
# A total takes a walk for each row. In a graph as large as Wikipedia's it is slow, and nearly every article.
MAX_LINKS_FOR_TOTALS = 200_000


@dataclass
class Node:
    name: str
    hidden: bool
    subcategories: int
    articles: int
    total: int | None


@explaining
def level(request: HttpRequest, pk: int) -> HttpResponse:
    return _level(request, get_object_or_404(Corpus, pk=pk).store())


@explaining
def outline_level(request: HttpRequest) -> HttpResponse:
    return _level(request, outlines.required())


@require_POST
@explaining
def outline_count(request: HttpRequest) -> HttpResponse:
    form = CategoriesForm(request.POST)
    if not form.is_valid():
        return render(request, "corpora/_errors.html", {"errors": errors_of(form)})
    chosen = choose(outlines.required(), Rules(**form.cleaned_data))
    return render(request, "corpora/_outline_count.html", {"chosen": chosen})


def _level(request: HttpRequest, store: Store) -> HttpResponse:
    graph, typed, is_near = store.graph, request.GET.get("q", "").strip(), False
    if "parent" in request.GET:
        categories = graph.children[graph.find(request.GET["parent"])].tolist()
    elif typed:
        categories = graph.search(typed, MAX_FOUND)
        is_near = not categories
        categories = categories or graph.near(typed)
    else:
        categories = graph.tops().tolist()
    page = Paginator(categories, PAGE_SIZE).get_page(request.GET.get("page"))
    nodes = [_node(store, category) for category in page]
    return render(request, "corpora/_level.html", {"page": page, "nodes": nodes, "is_near": is_near})


def _node(store: Store, category: int) -> Node:
    graph = store.graph
    name, subcategories = graph.names[category], int(graph.children.sizes[category])
    is_small = len(graph.members.items) + len(graph.children.items) <= MAX_LINKS_FOR_TOTALS
    articles = int(graph.members.sizes[category])
    total = None if subcategories else articles
    if subcategories and is_small:
        total = len(choose(store, Rules(include=[name])).articles)
    return Node(name, bool(graph.hidden[category]), subcategories, articles, total)
