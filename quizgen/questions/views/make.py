"""The "Make questions" page. It works in the web process, so it never waits behind a job."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from embeddings.concepts import topics as concept_topics
from embeddings.models import VectorModel
from quizgen.accounts.roles import SignedInRequest
from quizgen.questions import making, wording
from quizgen.questions.lessons import lessons_of
from quizgen.questions.models import Batch, Question
from quizgen.questions.orders import OrderForm

REMEMBERED = ("model", "source", "level", "pos", "difficulty")


def make(request: SignedInRequest) -> HttpResponse:
    form = OrderForm(request.POST or None, request.FILES or None, initial=request.session.get("last-order"))
    context = {"form": form, "has_topics": bool(making.concepts())}
    if form.is_valid():
        model = form.cleaned_data["model"]
        order = form.order(lessons_of(request.user))
        made = making.maker_for(model).make(order)
        # A topic's words are our choice, so the teacher need not hear of those that failed.
        left_out = [] if form.cleaned_data["source"] == "topic" else made.left_out
        if made.items:
            with transaction.atomic():
                batch = Batch.objects.create(
                    owner=request.user,
                    title=form.title()[:200],
                    model_name=model.name,
                    seed=order.seed,
                    asked=form.asked(),
                    left_out=left_out,
                )
                Question.objects.add(request.user, made.items, batch=batch)
            request.session["last-order"] = {
                name: request.POST[name] for name in REMEMBERED if name in request.POST
            }
            return redirect(batch)
        context |= {"none_made": True, "left_out": wording.left_out(left_out)}
    context["waiting"] = Question.objects.of(request.user).filter(status=Question.Status.DRAFT).count()
    return render(request, "questions/make.html", context)


def topics(request: SignedInRequest) -> HttpResponse:
    """The topics that a search finds, or those under one, as choices for the form."""
    dictionary, model = making.concepts(), VectorModel.objects.default()
    vectors = model.vectors() if model else None
    text, parent = request.GET.get("topic_search", "").strip()[:50], request.GET.get("under", "")
    found, above = [], None
    if dictionary and text and not parent:
        found = concept_topics.search(dictionary, text, vectors)
        found.sort(key=lambda topic: text not in topic.label)
    elif dictionary:
        found = concept_topics.browse(dictionary, parent, vectors, limit=20)
        above = concept_topics.describe(dictionary, parent, vectors) if parent else None
    return render(request, "questions/_topics.html", {"topics": found, "above": above})
