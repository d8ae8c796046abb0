"""Taking a quiz."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from quizgen.accounts.roles import SignedInRequest
from quizgen.classroom import arrangement
from quizgen.classroom.attempts import display, late, lifecycle, saving, secrecy, sitting, sql, tickets
from quizgen.classroom.forms import ReportForm
from quizgen.classroom.marks import concerns
from quizgen.classroom.models import MAX_QUESTIONS, Attempt, Quiz


def _own_attempt(request: SignedInRequest, pk: int) -> Attempt:
    attempt = sql.found(Attempt, id=pk, learner_id=request.user.pk)
    if not (attempt and (quiz := sql.found(Quiz, id=attempt.quiz_id))):
        raise Http404
    attempt.quiz = quiz
    return attempt


@never_cache
def attempt_page(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    if not attempt.is_running:
        return _result(request, attempt)
    context = {
        "attempt": attempt,
        "quiz": attempt.quiz,
        **sitting.page(request.user, attempt),
        **tickets.outbox(request, attempt),
    }
    return render(request, "classroom/attempt.html", context)


def _result(request: SignedInRequest, attempt: Attempt) -> HttpResponse:
    quiz = attempt.quiz
    keys = secrecy.Keys(request.user, [quiz])
    context: dict[str, Any] = {
        "quiz": quiz,
        "attempt": Attempt.objects.scored().get(pk=attempt.pk),
        "may_retry": attempt.trial or not lifecycle.refusal(quiz, lifecycle.latest(quiz, request.user)),
        "late": late.counts(attempt),
    }
    if not keys.is_marked(attempt):
        return render(request, "classroom/handed_in.html", context)
    if quiz.delivery.is_assessed:
        lifecycle.note_keys_shown(request.user)
    context["shows_score"] = keys.shows_score(attempt)
    answers = list(attempt.answers.select_related("question__version"))
    asked = [answer.question for answer in answers]
    headings = arrangement.headings(quiz, (one.section for one in asked), (one.item for one in asked))
    context["rows"] = [
        (answer, display.marked_answer(answer, quiz.furigana) if keys.shows_key(answer) else None, heading)
        for heading, answer in zip(headings, answers, strict=True)
    ]
    return render(request, "classroom/result.html", context)


@never_cache
def state(request: SignedInRequest, pk: int) -> HttpResponse:
    return JsonResponse(sitting.state(request.user, _own_attempt(request, pk)))


@login_not_required
@csrf_exempt
@require_POST
def save_answer(request: HttpRequest, pk: int) -> HttpResponse:
    """The ticket stands in for the log-in and the CSRF token: no other site can know or send it."""
    try:
        password_changes = tickets.password_changes(request, pk)
        if password_changes is None:
            raise saving.LoggedOut
        given = saving.Given(*(int(request.POST.get(name, "")) for name in ("position", "pick", "given_at")))
        if not (0 <= given.position < MAX_QUESTIONS and 0 <= given.pick < 10 and given.given_at >= 0):
            raise saving.NoSuchOption
        return JsonResponse(saving.save(pk, password_changes, given))
    except saving.LoggedOut:
        return JsonResponse({"error": "ticket"}, status=403)
    except (ValueError, saving.NoSuchOption):
        return JsonResponse({"error": "no such option"}, status=400)
    except saving.Ended:
        return JsonResponse({"error": "ended"}, status=409)


@require_POST
def finish(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    if lifecycle.finish(attempt):
        concerns.after_finish(attempt)
    return JsonResponse({"running": False})


@require_POST
def report(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    form = ReportForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": next(iter(form.errors.values()))[0]}, status=400)
    answer = get_object_or_404(attempt.answers, position=form.cleaned_data["position"])
    try:
        concerns.report(answer, form.cleaned_data["note"])
    except concerns.TooManyNotes:
        refusal = _("Not sent: you have already written %(limit)s notes on this question.")
        return JsonResponse({"message": refusal % {"limit": concerns.MAX_NOTES}}, status=400)
    return JsonResponse({"message": _("Thank you. Your teacher will look at it.")})
