"""Taking a quiz."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from quizgen.accounts.roles import SignedInRequest
from quizgen.classroom import concerns, display, saving, sitting
from quizgen.classroom.forms import ReportForm
from quizgen.classroom.models import MAX_QUESTIONS, Answer, Attempt, Quiz

TICKET_HEADER = "HTTP_X_TICKET"


def _own_attempt(request: SignedInRequest, pk: int) -> Attempt:
    return get_object_or_404(Attempt.objects.select_related("quiz"), pk=pk, learner=request.user)


def _answers(attempt: Attempt) -> list[Answer]:
    return list(attempt.answers.select_related("question__version"))


def _ticket(request: HttpRequest, attempt_id: int) -> str:
    """Shows that this session was given the attempt's page, with no query for the session or its user."""
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return salted_hmac("attempt ticket", f"{attempt_id} {session}", algorithm="sha256").hexdigest()


def _state(attempt: Attempt, answers: list[Answer]) -> dict[str, Any]:
    return {
        "running": attempt.is_running,
        "deadline": attempt.ends_at and int(attempt.ends_at.timestamp() * 1000),
        "answers": [display.progress(answer, attempt.quiz) for answer in answers],
        "now": saving.clock(),
    }


@never_cache
def attempt_page(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    if not attempt.is_running:
        return _result(request, attempt)
    answers = _answers(attempt)
    furigana = attempt.quiz.furigana == Quiz.Furigana.ON
    context = {
        "attempt": attempt,
        "quiz": attempt.quiz,
        "faces": [
            display.asked(answer.question.item, furigana).arranged(answer.layout) for answer in answers
        ],
        "state": _state(attempt, answers),
        "ticket": _ticket(request, pk),
    }
    return render(request, "classroom/attempt.html", context)


def _result(request: SignedInRequest, attempt: Attempt) -> HttpResponse:
    quiz = attempt.quiz
    latest = sitting.latest(quiz, request.user)
    context: dict[str, Any] = {
        "quiz": quiz,
        "attempt": Attempt.objects.scored().get(pk=attempt.pk),
        "may_retry": attempt.trial or not sitting.refusal(quiz, latest),
    }
    if not attempt.is_revealed:
        return render(request, "classroom/handed_in.html", context)
    hidden = sitting.words_under_exam(request.user)
    context["rows"] = [
        (
            answer,
            None if answer.question.item.target in hidden else display.marked_answer(answer, quiz.furigana),
        )
        for answer in _answers(attempt)
    ]
    return render(request, "classroom/result.html", context)


@never_cache
def state(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    return JsonResponse(_state(attempt, _answers(attempt)))


@login_not_required
@csrf_exempt
@require_POST
def save_answer(request: HttpRequest, pk: int) -> HttpResponse:
    """The ticket stands in for the log-in and the CSRF token: no other site can know or send it."""
    if not constant_time_compare(request.META.get(TICKET_HEADER, ""), _ticket(request, pk)):
        return JsonResponse({"error": "ticket"}, status=403)
    try:
        given = saving.Given(*(int(request.POST.get(name, "")) for name in ("position", "pick", "given_at")))
        if not (0 <= given.position < MAX_QUESTIONS and 0 <= given.pick < 10 and given.given_at >= 0):
            raise saving.NoSuchOption
        return JsonResponse(saving.save(pk, given))
    except (ValueError, saving.NoSuchOption):
        return JsonResponse({"error": "no such option"}, status=400)
    except saving.Ended:
        return JsonResponse({"error": "ended"}, status=409)


@require_POST
def finish(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    if sitting.finish(attempt):
        concerns.after_finish(attempt)
    return JsonResponse({"running": False})


@require_POST
def report(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = _own_attempt(request, pk)
    form = ReportForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain; charset=utf-8")
    answer = get_object_or_404(attempt.answers, position=form.cleaned_data["position"])
    concerns.report(answer, form.cleaned_data["note"])
    return render(request, "classroom/_reported.html")
