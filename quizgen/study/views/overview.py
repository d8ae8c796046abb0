"""What to study, and how it is going."""

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from quizgen.accounts.roles import SignedInRequest
from quizgen.study import misses, sources
from quizgen.study.day import Day
from quizgen.study.forms import PlanForm
from quizgen.study.models import ListedWord, StudyList
from quizgen.study.progress import Progress


def unstarted_lists(day: Day) -> QuerySet[StudyList]:
    """Those with words that the learner has not met, but for the one that they are studying."""
    met = day.learner.cards.values("name")
    unmet = ListedWord.objects.filter(study_list=OuterRef("pk")).exclude(name__in=met)
    lists = sources.lists_of(day.learner).filter(Exists(unmet), classroom__archived=False)
    return lists.exclude(pk=day.plan.study_list_id or 0).select_related("classroom")


@never_cache
def overview(request: SignedInRequest) -> HttpResponse:
    day = Day(request.user)
    misses.collect(request.user, day.limits.keys)
    if not day.plan.pk and not request.user.cards.exists():
        return redirect("study:plan")
    source = {word.name for word in sources.words_of(day.plan)}
    context = {
        "day": day,
        "progress": Progress(day),
        "lists": unstarted_lists(day),
        "placed": request.user.placements.exclude(finished_at=None).last(),
        "source_size": len(source),
        "source_met": len(source.intersection(request.user.cards.values_list("name", flat=True))),
    }
    return render(request, "study/overview.html", context)


@never_cache
def plan(request: SignedInRequest) -> HttpResponse:
    form = PlanForm(request.POST or None, sources.plan_of(request.user))
    if form.is_valid():
        form.save()
        return redirect("study:review")
    return render(request, "study/plan.html", {"form": form, "plan": form.plan})
