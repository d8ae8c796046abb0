"""A teacher's quizzes: publishing, sharing and running them."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizgen.accounts import links
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import arrangement, controls, publishing
from quizgen.classroom.attempts import lifecycle, secrecy
from quizgen.classroom.forms import ExtraTimeForm, NewQuizForm, OpenNowForm, QuizForm
from quizgen.classroom.models import MAX_QUESTIONS, Attempt, LateAnswer, Quiz, QuizQuestion
from quizgen.questions import handouts
from quizgen.questions.forms import BankFilter, question_ids
from quizgen.questions.models import Question

QUIZZES_PER_PAGE = 30
QUESTIONS_OFFERED = 300
USUAL_LENGTH = 20


def own_quiz(request: SignedInRequest, pk: int) -> Quiz:
    return get_object_or_404(_with_news(Quiz.objects.managed_by(request.user)), pk=pk)


def led_quiz(request: SignedInRequest, pk: int) -> Quiz:
    quiz = own_quiz(request, pk)
    if not quiz.is_led_by(request.user):
        raise PermissionDenied
    return quiz


def _with_news(quizzes: QuerySet[Quiz]) -> QuerySet[Quiz]:
    late = LateAnswer.objects.filter(answer__attempt__quiz=OuterRef("pk"), status=LateAnswer.Status.WAITING)
    reported = QuizQuestion.objects.filter(quiz=OuterRef("pk"), has_unread_report=True)
    return quizzes.select_related("classroom").annotate(
        has_late_answers=Exists(late), has_unread_report=Exists(reported)
    )


def listed(quizzes: QuerySet[Quiz]) -> QuerySet[Quiz]:
    started = Count("attempts", filter=Q(attempts__number=1, attempts__trial=False))
    return _with_news(quizzes).annotate(learner_count=started).order_by("-pk")


@teachers_only
def quizzes(request: SignedInRequest) -> HttpResponse:
    current = Quiz.objects.managed_by(request.user).exclude(classroom__archived=True)
    page = Paginator(listed(current), QUIZZES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "classroom/quizzes.html", {"quizzes": page})


@teachers_only
def new(request: SignedInRequest) -> HttpResponse:
    approved = Question.objects.approved_for(request.user).select_related("batch").order_by("-pk")
    wanted = _wanted(request, approved)
    ticked = list(wanted.filter(status=Question.Status.APPROVED).order_by("pk")[:MAX_QUESTIONS])
    batches = {question.batch for question in ticked}
    batch = batches.pop() if len(batches) == 1 else None
    title = handouts.safe_title(batch.title, [question.item for question in ticked]) if batch else ""
    initial = {
        "title": title or _("Quiz of %(day)s") % {"day": formats.date_format(timezone.localdate())},
        "classroom": request.GET.get("class"),
    }
    form = NewQuizForm(
        request.user, request.POST or None, instance=Quiz(teacher=request.user), initial=initial
    )
    if form.is_valid():
        like = Quiz.objects.managed_by(request.user).filter(pk__in=question_ids(request.GET.getlist("like")))
        return publish(request, form.instance, form.cleaned_data["question"], like.first())
    others = list(approved.exclude(pk__in=[question.pk for question in ticked])[: QUESTIONS_OFFERED + 1])
    context = {
        "form": form,
        "offered": [(question, True) for question in ticked]
        + [(one, False) for one in others[:QUESTIONS_OFFERED]],
        "has_more": len(others) > QUESTIONS_OFFERED,
        "beyond_limit": wanted.filter(status=Question.Status.APPROVED).count() - len(ticked),
        "limit": MAX_QUESTIONS,
        "not_approved": _not_approved(request),
    }
    return render(request, "classroom/quiz_new.html", context)


def publish(
    request: SignedInRequest, quiz: Quiz, questions: list[Question], like: Quiz | None = None
) -> HttpResponse:
    left_out = publishing.publish(quiz, questions, like)
    messages.success(request, _("The quiz is published. Share its link or code."))
    for question, clash in left_out:
        text = _("“%(word)s” is left out: it and “%(other)s” would give each other's answer away.")
        messages.warning(request, text % {"word": question, "other": clash})
    return redirect(quiz)


def _wanted(request: SignedInRequest, approved: QuerySet[Question]) -> QuerySet[Question]:
    """What was sent, or what the link finds in the bank; otherwise the newest batch."""
    if request.method == "POST":
        return approved.filter(pk__in=question_ids(request.POST.getlist("question")))
    if request.GET.keys() & BankFilter.base_fields:
        return BankFilter(request.GET, request.user).questions().select_related("batch")
    if (newest := approved.first()) and newest.batch:
        return approved.filter(batch=newest.batch)
    return approved.filter(pk__in=[question.pk for question in approved[:USUAL_LENGTH]])


def _not_approved(request: SignedInRequest) -> QuerySet[Question]:
    """Those that were named one by one, as an earlier quiz names its own, and cannot be used now."""
    named = request.user.questions.filter(
        pk__in=question_ids((request.POST or request.GET).getlist("question"))
    )
    return named.exclude(status=Question.Status.APPROVED, deleted=False).order_by("pk")


@teachers_only
def quiz_page(request: SignedInRequest, pk: int) -> HttpResponse:
    quiz = own_quiz(request, pk)
    form = ExtraTimeForm(quiz, request.POST or None)
    if form.is_valid():
        lifecycle.give_extra_time(quiz, **form.cleaned_data)
        messages.success(request, _("The extra time is saved."))
        return redirect(quiz)
    context = {
        "quiz": quiz,
        "link": links.for_others(request, quiz.learner_path),
        "code": (quiz.classroom or quiz).code,
        "questions": quiz.questions.select_related("version__question"),
        "running": Attempt.objects.counted().running().filter(quiz=quiz).count(),
        "any_reopened": Attempt.objects.counted().running().filter(quiz=quiz, reopened=True).exists(),
        "open_form": OpenNowForm(quiz),
        "remaining_close": controls.remaining_close(quiz),
        "holds_back": secrecy.held_back_by(quiz, request.user),
        "held_by": sorted(
            {
                str(exam.teacher)
                for exam in secrecy.Keys(None, [quiz]).guarding(pk)
                if exam.teacher_id != quiz.teacher_id
            }
        ),
        "leads": quiz.is_led_by(request.user),
        "form": form,
        "extra_times": [
            (extra, form.names[extra.learner_id])
            for extra in quiz.extra_times.all()
            if extra.learner_id in form.names
        ],
    }
    return render(request, "classroom/quiz.html", context)


@teachers_only
def handout(request: SignedInRequest, pk: int) -> HttpResponse:
    return handouts.respond(request, arrangement.paper(own_quiz(request, pk)))


@teachers_only
def settings(request: SignedInRequest, pk: int) -> HttpResponse:
    form = QuizForm(request.user, request.POST or None, instance=own_quiz(request, pk))
    if form.is_valid():
        controls.save(form.instance)
        messages.success(request, _("The settings are saved."))
        return redirect(form.instance)
    quiz = own_quiz(request, pk)
    context = {"quiz": quiz, "form": form, "leads": quiz.is_led_by(request.user)}
    return render(request, "classroom/quiz_settings.html", context)


@teachers_only
@require_POST
def control(request: SignedInRequest, pk: int) -> HttpResponse:
    quiz = own_quiz(request, pk)
    match request.POST.get("action"):
        case "close":
            controls.close(quiz)
        case "open" if quiz.classroom and quiz.classroom.archived:
            messages.error(request, _("The class is archived. Bring it back first."))
        case "open":
            form = OpenNowForm(quiz, request.POST)
            if form.is_valid():
                controls.open_until(quiz, form.cleaned_data["closes_at"])
            else:
                messages.error(request, str(form.errors["closes_at"][0]))
        case "release" | "withhold" as action:
            controls.release(quiz, action == "release")
        case _:
            return HttpResponseBadRequest()
    return redirect(quiz)


@teachers_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    led_quiz(request, pk).delete()
    messages.success(request, _("The quiz and its results are deleted."))
    return redirect("classroom:quizzes")
