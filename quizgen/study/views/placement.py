"""The placement test, and a class's table of its results."""

import math
from collections import Counter

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from lexicon.dictionary.words import LEVELS
from quizgen.accounts import links
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom.attempts import display
from quizgen.classroom.models import Classroom
from quizgen.classroom.rosters import members
from quizgen.classroom.views.classes import own_class
from quizgen.classroom.views.results import attachment
from quizgen.questions import making, spreadsheets
from quizgen.study.models import Placement
from quizgen.study.placement import adaptive, rasch, sitting
from quizgen.study.views.turns import posted_number


@never_cache
def placement(request: SignedInRequest) -> HttpResponse:
    own = request.user.placements
    result, running = own.exclude(finished_at=None).last(), own.filter(finished_at=None)
    if "drop" in request.POST:
        if result:
            running.filter(pk=posted_number(request, "drop") or 0).delete()
        return redirect("study:placement")
    if request.method == "POST":
        own.get_or_create(finished_at=None)
        return redirect("study:placement_turn")
    sat = running.first()
    context = {
        "result": result,
        "running": sat,
        "number": sat and sat.turns.exclude(received_at=None).count() + 1,
        "levels": LEVELS,
        "length": adaptive.LENGTH,
        "all_words": len(adaptive.priors(making.lexicon()).of_all_words),
    }
    return render(request, "study/placement.html", context)


@never_cache
def turn(request: SignedInRequest) -> HttpResponse:
    running, maker = request.user.placements.filter(finished_at=None), making.maker_behind(None)
    if request.method == "POST" and (sat := running.first()):
        asked = sat.turns.filter(pk=posted_number(request, "turn") or 0, received_at=None).first()
        pick = posted_number(request, "pick")
        if asked and (pick in range(rasch.OPTIONS) or request.POST.get("pick") == "none"):
            sitting.answer(asked, pick)
    if not (sat := running.first()):
        result = reverse("study:placement")
        return HttpResponseClientRedirect(result) if "HX-Request" in request.headers else redirect(result)
    asked = sitting.turn(sat, maker) if maker else None
    context = {"turn": asked, "face": asked and display.asked(asked.item, True), "length": adaptive.LENGTH}
    return render(request, "study/placement_turn.html", context)


def _results(classroom: Classroom) -> list[tuple[members.Member, Placement | None, int]]:
    """Each learner's latest, and how many they have finished. The strongest come first."""
    finished = list(Placement.objects.filter(learner__classrooms=classroom).exclude(finished_at=None))
    latest, counts = {one.learner_id: one for one in finished}, Counter(one.learner_id for one in finished)
    rows = [(one, latest.get(one.learner.pk), counts[one.learner.pk]) for one in members.of(classroom)]
    return sorted(rows, key=lambda row: -(row[1].ability or 0) if row[1] else math.inf)


@teachers_only
def intake(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    rows = _results(classroom)
    counts = Counter(str(result) for _member, result, _times in rows if result)
    context = {
        "classroom": classroom,
        "rows": rows,
        "counts": [(level, counts[level]) for level in LEVELS],
        "missing": len(rows) - counts.total(),
        "link": links.for_others(request, f"{classroom.learner_path}?next={reverse('study:placement')}"),
    }
    return render(request, "study/intake.html", context)


@teachers_only
def download(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    table: list[list[spreadsheets.Cell]] = [
        [
            *(_("Student number"), _("Name"), _("Date"), _("Times taken")),
            *(_("Lowest likely level"), _("Level"), _("Highest likely level")),
            *(_("Vocabulary, at least"), _("Vocabulary"), _("Vocabulary, at most")),
        ]
    ]
    for member, result, times in _results(classroom):
        table.append([member.number, member.name])
        if result:
            day = timezone.localdate(result.finished_at).isoformat()
            table[-1] += [day, times, *result.levels, *result.vocabulary]
    return attachment(
        spreadsheets.to_xlsx({_("Placement"): table}),
        spreadsheets.XLSX_TYPE,
        classroom.name,
        "placement.xlsx",
    )
