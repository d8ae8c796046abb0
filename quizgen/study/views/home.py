"""A learner's own page, and the export of their data."""

import json

from django.core.paginator import Paginator
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from quizgen.accounts.roles import SignedInRequest, learners_only
from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import UNSCHEDULED, Attempt, LateAnswer, Quiz
from quizgen.classroom.views.personal import learner_in_reach
from quizgen.study import export, misses
from quizgen.study.day import Day
from quizgen.study.views.overview import unstarted_lists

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
    day = Day(request.user)
    keys = day.limits.keys
    misses.collect(request.user, keys)
    context = {
        "running": own.running().order_by("-pk"),
        "waiting": waiting.order_by("-pk"),
        "history": history,
        "scores_shown": {attempt.pk for attempt in history if keys.shows_score(attempt)},
        "classrooms": request.user.classrooms.order_by("name"),
        "day": day,
        "lists": unstarted_lists(day),
    }
    return render(request, "study/home.html", context)


@never_cache
def export_learner(request: SignedInRequest, pk: int) -> HttpResponse:
    data = export.of(request.user if pk == request.user.pk else learner_in_reach(request, pk))
    lifecycle.note_keys_shown(request.user)
    return HttpResponse(
        json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="quizgen-learner-{pk}.json"'},
    )
