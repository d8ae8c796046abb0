"""A learner's own pages: quizzes to take, history, the daily review and their data."""

import json

from django.core.paginator import Paginator
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from quizgen.accounts.roles import SignedInRequest, learners_only
from quizgen.classroom.attempts import display, lifecycle, secrecy
from quizgen.classroom.models import UNSCHEDULED, Attempt, LateAnswer, Quiz
from quizgen.classroom.views.personal import learner_in_reach
from quizgen.study import daily, export
from quizgen.study.models import ReviewCard

ATTEMPTS_PER_PAGE = 20


@learners_only
@never_cache
def home(request: SignedInRequest) -> HttpResponse:
    own = Attempt.objects.filter(learner=request.user).select_related("quiz")
    waiting = (
        Quiz.objects.filter(classroom__learners=request.user)
        .exclude(closes_at__lte=timezone.now())
        .exclude(opens_at=UNSCHEDULED)
        .exclude(Exists(own.filter(quiz=OuterRef("pk"))))
        .select_related("classroom")
    )
    late = LateAnswer.objects.filter(answer__attempt=OuterRef("pk"), status=LateAnswer.Status.WAITING)
    finished = own.finished().scored().annotate(has_late_answers=Exists(late)).order_by("-pk")
    history = Paginator(finished, ATTEMPTS_PER_PAGE).get_page(request.GET.get("page"))
    keys = secrecy.Keys(request.user)
    cards = daily.cards(request.user, keys)
    context = {
        "running": own.running().order_by("-pk"),
        "waiting": waiting.order_by("-pk"),
        "history": history,
        "scores_shown": {attempt.pk for attempt in history if keys.shows_score(attempt)},
        "classrooms": request.user.classrooms.order_by("name"),
        "due": len(daily.due_today(cards)),
    }
    return render(request, "study/home.html", context)


@learners_only
@never_cache
def review(request: SignedInRequest) -> HttpResponse:
    cards = daily.cards(request.user)
    due = daily.due_today(cards)
    lifecycle.note_keys_shown(request.user)
    if request.method == "POST":
        turns = {f"{card.pk}-{card.reviews}": card for card in due}
        card = turns.get(request.POST.get("turn", ""))
        return _mark(request, card, left=len(due) - 1) if card else redirect("study:review")
    if not due:
        return render(request, "study/review_done.html", {"cards": cards})
    card = due[0]
    question = card.asked.question
    face = display.asked(question.item, question.quiz.furigana == Quiz.Furigana.ON)
    context = {"card": card, "face": face.arranged(daily.layout(card)), "left": len(due)}
    return render(request, "study/review.html", context)


def _mark(request: SignedInRequest, card: ReviewCard, left: int) -> HttpResponse:
    question, layout = card.asked.question, daily.layout(card)
    choices = {str(place): int(index) for place, index in enumerate(layout)}
    choice = choices.get(request.POST.get("pick", ""))
    marked = display.marked(question.item, layout, choice, question.accepted, question.quiz.furigana)
    daily.record(card, choice)
    return render(request, "study/review.html", {"card": card, "marked": marked, "left": left})


@never_cache
def export_learner(request: SignedInRequest, pk: int) -> HttpResponse:
    data = export.of(learner_in_reach(request, pk))
    lifecycle.note_keys_shown(request.user)
    return HttpResponse(
        json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="quizgen-learner-{pk}.json"'},
    )
