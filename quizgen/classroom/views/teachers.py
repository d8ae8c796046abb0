"""A class's co-teachers, and who takes over from a teacher who has gone."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizgen.accounts.models import User
from quizgen.accounts.roles import TEACHERS, SignedInRequest, admins_only, teachers_only
from quizgen.classroom import teachers
from quizgen.classroom.views.classes import led_class, own_class
from quizgen.questions.forms import question_ids


def _chosen(request: SignedInRequest, field: str, among: QuerySet[User]) -> User | None:
    return among.filter(pk__in=question_ids(request.POST.getlist(field))).first()


@teachers_only
@require_POST
def change(request: SignedInRequest, pk: int) -> HttpResponse:
    if "leave" in request.POST:
        own_class(request, pk).co_teachers.remove(request.user)
        messages.success(request, _("You have left the class. Your quizzes for it stay with it."))
        return redirect("classroom:classes")
    classroom = led_class(request, pk)
    if teacher := _chosen(request, "add", teachers.available_to(classroom)):
        classroom.co_teachers.add(teacher)
    elif teacher := _chosen(request, "remove", classroom.co_teachers.exclude(pk=request.user.pk)):
        classroom.co_teachers.remove(teacher)
    elif teacher := _chosen(request, "owner", classroom.co_teachers.filter(is_active=True)):
        teachers.hand_over(classroom, teacher)
    if teacher:
        messages.success(request, _("The class's teachers are changed."))
    else:
        messages.warning(request, _("Nothing was changed."))
    return redirect("classroom:class_settings", pk)


@admins_only
def succeed(request: SignedInRequest, pk: int) -> HttpResponse:
    """Only for a disabled account: an admin has no way into the classes of a teacher who is at work."""
    gone = get_object_or_404(User, pk=pk, role__in=TEACHERS, is_active=False)
    classrooms = gone.classrooms_taught.order_by("archived", "name")
    if request.method == "POST":
        for classroom in classrooms:
            if heir := _chosen(request, f"heir-{classroom.pk}", teachers.active()):
                teachers.hand_over(classroom, heir)
                text = _("%(classroom)s now belongs to %(name)s.")
                messages.success(request, text % {"classroom": classroom, "name": heir})
        return redirect("accounts:people")
    context = {"gone": gone, "classrooms": classrooms, "heirs": teachers.active()}
    return render(request, "classroom/succeed.html", context)
