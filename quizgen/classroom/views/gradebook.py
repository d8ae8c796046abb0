"""A class's gradebook, and the pages on which scores are typed."""

from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom.forms import PaperTestForm
from quizgen.classroom.gradebook import entering, workbook
from quizgen.classroom.gradebook.book import Cell, Gradebook, cells_of
from quizgen.classroom.models import Attempt, Classroom, PaperTest, Quiz
from quizgen.classroom.rosters import members
from quizgen.classroom.views.classes import own_class
from quizgen.classroom.views.quizzes import own_quiz
from quizgen.classroom.views.results import attachment
from quizgen.questions import spreadsheets


def _own_paper_test(request: SignedInRequest, pk: int) -> PaperTest:
    return get_object_or_404(PaperTest, pk=pk, classroom__in=Classroom.objects.managed_by(request.user))


@teachers_only
def gradebook(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    form = PaperTestForm(request.POST or None, instance=PaperTest(classroom=classroom))
    if form.is_valid():
        return redirect("classroom:paper_marks", form.save().pk)
    context = {"classroom": classroom, "book": Gradebook(classroom), "form": form}
    return render(request, "classroom/gradebook.html", context)


@teachers_only
def download(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    content = spreadsheets.to_xlsx(workbook.sheets(Gradebook(classroom)))
    return attachment(content, spreadsheets.XLSX_TYPE, classroom.name, "gradebook.xlsx")


@teachers_only
def quiz_marks(request: SignedInRequest, pk: int) -> HttpResponse:
    quiz = own_quiz(request, pk)
    if not quiz.classroom:
        raise Http404
    online = cells_of(Attempt.objects.counted().filter(quiz=quiz, number=1).scored(), [])
    return _marks(request, quiz.classroom, quiz, online)


@teachers_only
def paper_marks(request: SignedInRequest, pk: int) -> HttpResponse:
    test = _own_paper_test(request, pk)
    return _marks(request, test.classroom, test, {})


@never_cache
def _marks(
    request: SignedInRequest, classroom: Classroom, test: Quiz | PaperTest, online: dict[int, Cell]
) -> HttpResponse:
    everyone = {member.learner.pk: member for member in members.of(classroom)}
    typed = {pk: request.POST[f"score-{pk}"] for pk in everyone if f"score-{pk}" in request.POST}
    refused, problem = {}, ""
    if request.method == "POST":
        try:
            seen = dict(signing.loads(request.POST.get("seen", ""), salt=request.path))
        except signing.BadSignature:
            return HttpResponseBadRequest()
        try:
            refused = entering.save(test, typed, seen)
        except UserError as error:
            problem = translated(error)
        if not (refused or problem):
            messages.success(request, _("The scores are saved."))
            return redirect("classroom:gradebook", classroom.pk)
    stored = entering.stored(test)
    context = {
        "classroom": classroom,
        "test": test,
        "is_quiz": isinstance(test, Quiz),
        "out_of": entering.full_marks(test),
        "rows": [
            (
                member,
                typed[pk] if pk in (typed if problem else refused) else entering.shown(stored.get(pk, "")),
                online.get(pk),
                refused.get(pk),
            )
            for pk, member in everyone.items()
        ],
        "refused": refused,
        "problem": problem,
        "seen": signing.dumps(list((seen if problem else stored).items()), salt=request.path, compress=True),
    }
    return render(request, "classroom/marks.html", context)


@teachers_only
@transaction.atomic
def paper_settings(request: SignedInRequest, pk: int) -> HttpResponse:
    test = PaperTest.objects.select_for_update().get(pk=_own_paper_test(request, pk).pk)
    title = test.title
    form = PaperTestForm(request.POST or None, instance=test)
    if form.is_valid():
        form.save().marks.update(out_of=test.out_of)
        messages.success(request, _("The settings are saved."))
        return redirect("classroom:paper_marks", pk)
    context = {"form": form, "title": title, "leads": test.classroom.is_led_by(request.user)}
    return render(request, "classroom/paper_settings.html", context)


@teachers_only
@require_POST
def paper_delete(request: SignedInRequest, pk: int) -> HttpResponse:
    test = _own_paper_test(request, pk)
    if not test.classroom.is_led_by(request.user):
        raise PermissionDenied
    test.delete()
    messages.success(request, _("The paper test and its scores are deleted."))
    return redirect("classroom:gradebook", test.classroom_id)
