"""What a teacher learns from a quiz, and does about it."""

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import copying
from quizgen.classroom.attempts import display, late, lifecycle
from quizgen.classroom.forms import LateAnswersForm, RegradeForm, ReopenForm
from quizgen.classroom.marks import charts, concerns, regrading, results, sheets, statistics
from quizgen.classroom.models import Answer, Attempt, Quiz
from quizgen.classroom.views.quizzes import own_quiz
from quizgen.questions import spreadsheets


@teachers_only
def overview(request: SignedInRequest, pk: int) -> HttpResponse:
    quiz = own_quiz(request, pk)
    analysis, questions = results.by_question(quiz)
    # An attempt that runs out of time ends with no request, so this may be the first look at the figures.
    concerns.send_back_troubled(quiz, questions)
    learners = results.by_learner(quiz)
    names = {row.learner.pk: row.name for row in learners}
    arrivals = late.arrivals(late.of_quiz(quiz))
    waiting = [one.newest.pk for one in arrivals if late.Status.WAITING in one.statuses]
    context = {
        "quiz": quiz,
        "analysis": analysis,
        "enough": statistics.ENOUGH_LEARNERS,
        "bars": charts.distribution(analysis.scores, analysis.out_of),
        "questions": questions,
        "kinds": results.by_kind(questions),
        "missed": results.missed(questions),
        "missed_below": results.MISSED_BELOW,
        "is_secret": copying.is_secret(quiz),
        "learners": learners,
        "not_taken": [row.name for row in learners if not row.attempts and not row.mark],
        "arrivals": [(arrival, names.get(arrival.attempt.learner_id)) for arrival in arrivals],
        "waiting": sorted(waiting),
        "reports": [
            (answer, names.get(answer.attempt.learner_id, answer.attempt.name))
            for answer in concerns.read_reports(quiz)
        ],
        "regrades": regrading.log(quiz),
    }
    return render(request, "classroom/results.html", context)


@teachers_only
def download(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    quiz = own_quiz(request, pk)
    match name:
        case "results.xlsx":
            content, kind = spreadsheets.to_xlsx(sheets.workbook(quiz)), spreadsheets.XLSX_TYPE
        case "learners.csv":
            content, kind = spreadsheets.to_csv(sheets.learners(quiz)), spreadsheets.CSV_TYPE
        case "questions.csv":
            content, kind = spreadsheets.to_csv(sheets.questions(quiz)), spreadsheets.CSV_TYPE
        case _:
            raise Http404
    return attachment(content, kind, quiz.title, name)


def attachment(content: bytes, kind: str, title: str, name: str) -> HttpResponse:
    title = "".join(char if char.isalnum() else "-" for char in title[:60])
    disposition = content_disposition_header(True, f"{title}-{name}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})


@teachers_only
@require_POST
def regrade(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    question = get_object_or_404(own_quiz(request, pk).questions, number=number)
    form = RegradeForm(request.POST)
    # The questions may have been put in another order since the page was drawn.
    is_same = request.POST.get("question") in (None, str(question.pk))
    if is_same and form.is_valid() and form.apply(question, request.user):
        messages.success(
            request, _("Question %(number)s is regraded, and every score follows.") % {"number": number}
        )
    else:
        messages.warning(request, _("Nothing was changed."))
    return redirect("classroom:results", pk)


@teachers_only
@require_POST
def settle_late_answers(request: SignedInRequest, pk: int) -> HttpResponse:
    answers, form = late.of_quiz(own_quiz(request, pk)), LateAnswersForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    answers = answers.filter(pk__lte=form.cleaned_data["seen"])
    if attempt := form.cleaned_data["attempt"]:
        answers = answers.filter(answer__attempt=attempt)
    # One that was declined is taken up again only by the button that stands beside "Not counted".
    waiting = answers.filter(status=late.Status.WAITING)
    answers = waiting if waiting.exists() or not attempt else answers
    if form.cleaned_data["action"] == "accept-in-time":
        answers = answers.filter(pk__in=[one.pk for one in answers if one.was_given_in_time])
    if form.cleaned_data["action"] != "decline":
        count, message = late.accept(answers), _("Late answers accepted: %(count)s. The scores follow.")
    else:
        count, message = late.decline(answers), _("Late answers not counted: %(count)s.")
    messages.success(request, message % {"count": count})
    return redirect("classroom:results", pk)


@teachers_only
def attempt_page(request: SignedInRequest, pk: int, attempt_id: int) -> HttpResponse:
    quiz = own_quiz(request, pk)
    attempt = get_object_or_404(Attempt.objects.counted().scored(), pk=attempt_id, quiz=quiz)
    attempts = list(quiz.attempts.filter(learner=attempt.learner).order_by("number"))
    form = ReopenForm(request.POST or None)
    if attempt == attempts[-1] and form.is_valid():
        lifecycle.reopen(attempt, form.cleaned_data["minutes"])
        messages.success(request, _("The attempt is open again. The learner carries on from the same link."))
        return redirect(request.path)
    answers = attempt.answers.select_related("question__version").order_by("question__number")
    context = {
        "quiz": quiz,
        "attempt": attempt,
        "name": next(row.name for row in results.roster(quiz) if row.learner == attempt.learner),
        "attempts": attempts,
        "form": form if attempt == attempts[-1] else None,
        "rows": [(answer, display.marked_answer(answer, Quiz.Furigana.OFF)) for answer in answers],
    }
    return render(request, "classroom/learner_attempt.html", context)


@teachers_only
@require_POST
def discard(request: SignedInRequest, pk: int, learner: int) -> HttpResponse:
    attempts = own_quiz(request, pk).attempts.filter(learner=learner)
    concerns.forget_reports(Answer.objects.filter(attempt__in=attempts))
    attempts.delete()
    messages.success(request, _("The learner's attempts at this quiz are deleted."))
    return redirect("classroom:results", pk)
