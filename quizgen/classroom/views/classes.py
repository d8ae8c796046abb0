"""A teacher's classes."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizgen.accounts import links
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import controls, teachers
from quizgen.classroom.forms import ClassroomForm, NewClassroomForm
from quizgen.classroom.gradebook.book import Gradebook
from quizgen.classroom.models import Classroom
from quizgen.classroom.rosters import places
from quizgen.classroom.views.quizzes import listed


def own_class(request: SignedInRequest, pk: int) -> Classroom:
    return get_object_or_404(Classroom.objects.managed_by(request.user), pk=pk)


def led_class(request: SignedInRequest, pk: int) -> Classroom:
    classroom = own_class(request, pk)
    if not classroom.is_led_by(request.user):
        raise PermissionDenied
    return classroom


@teachers_only
def classes(request: SignedInRequest) -> HttpResponse:
    form = NewClassroomForm(request.POST or None, instance=Classroom(teacher=request.user))
    if form.is_valid():
        return redirect(form.save())
    found = Classroom.objects.managed_by(request.user).annotate(
        learner_count=Count("learners", distinct=True), quiz_count=Count("quizzes", distinct=True)
    )
    ordered = found.select_related("teacher").order_by("name")
    context = {
        "form": form,
        "classrooms": [one for one in ordered if not one.archived],
        "archived": [one for one in ordered if one.archived],
    }
    return render(request, "classroom/classes.html", context)


@teachers_only
def class_page(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    book = Gradebook(classroom)
    missing = {column.test: sum(cell.is_missing for cell in column.cells) for column in book.columns}
    context = {
        "classroom": classroom,
        "rows": book.rows,
        "quizzes": [(quiz, missing.get(quiz)) for quiz in listed(classroom.quizzes.all())],
        "link": links.for_others(request, classroom.learner_path),
    }
    return render(request, "classroom/class.html", context)


@teachers_only
def settings(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    form = ClassroomForm(request.POST or None, instance=own_class(request, pk))
    if form.is_valid():
        form.save()
        messages.success(request, _("The settings are saved."))
        return redirect(classroom)
    context = {
        "classroom": classroom,
        "form": form,
        "leads": classroom.is_led_by(request.user),
        "co_teachers": classroom.co_teachers.order_by("name"),
        "colleagues": teachers.available_to(classroom),
    }
    return render(request, "classroom/class_settings.html", context)


@teachers_only
@require_POST
def archive(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = led_class(request, pk)
    if "restore" in request.POST:
        Classroom.objects.filter(pk=pk).update(archived=False)
        messages.success(
            request, _("The class is in use again. Its quizzes stay closed until you open them.")
        )
        return redirect(classroom)
    controls.archive(classroom)
    messages.success(request, _("The class is archived. Its results are kept."))
    if withheld := [
        quiz.title for quiz in classroom.quizzes.all() if quiz.is_closed and not quiz.answers_are_out
    ]:
        text = _(
            "These exams still hide their words in other quizzes, until you release their answers: %(titles)s"
        )
        messages.warning(request, text % {"titles": "、".join(withheld)})
    return redirect("classroom:class_settings", pk)


@teachers_only
@require_POST
def renew_code(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    classroom.renew_code()
    classroom.save()
    messages.success(request, _("The class has a new code and link. The old ones no longer work."))
    return redirect(classroom)


@teachers_only
@require_POST
def remove_learner(request: SignedInRequest, pk: int, learner: int) -> HttpResponse:
    classroom = own_class(request, pk)
    places.leave(classroom, get_object_or_404(classroom.learners, pk=learner))
    messages.success(request, _("The learner has left the class. Their results are kept."))
    return redirect(classroom)


@teachers_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = led_class(request, pk)
    if classroom.quizzes.exists():
        messages.error(
            request, _("This class has quizzes. Delete them, or move them to another class, first.")
        )
        return redirect(classroom)
    if classroom.paper_tests.exists():
        messages.error(request, _("This class has paper tests. Archive it, or delete them first."))
        return redirect(classroom)
    for entry in classroom.roster.all():
        places.leave(classroom, entry.learner)
    classroom.delete()
    messages.success(request, _("The class is deleted."))
    return redirect("classroom:classes")
