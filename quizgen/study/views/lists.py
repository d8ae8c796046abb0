"""A class's lists, and who has studied."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom.views.classes import own_class
from quizgen.questions import labels, making
from quizgen.questions.wordlists import lines
from quizgen.study import lists, sources
from quizgen.study.forms import ListForm
from quizgen.study.models import StudyList
from quizgen.study.views.turns import posted_number


def _saved(request: SignedInRequest, form: ListForm, study_list: StudyList) -> bool:
    if not form.is_valid():
        return False
    try:
        study_list.classroom.refuse_if_archived()
        read, maker = form.read(), making.maker_behind(None)
        if not (read or study_list.pk):
            raise UserError("Paste some text or choose a file.")
        if not maker:
            raise UserError("No model is open to teachers. Ask an admin to share one.")
        added, left_out = lists.read(read, maker)
        if not (added or study_list.pk):
            reasons = (
                f"{' '.join(word for word, _offered in some[:10])}: {why}"
                for _code, why, some in labels.left_out(left_out)
            )
            raise UserError("No word of this list can be studied. %(reasons)s", reasons=" ".join(reasons))
        study_list.title = form.cleaned_data["title"] or study_list.title or lines.title(read)[:200]
        study_list.bank = (study_list.bank or request.user) if form.cleaned_data["bank"] else None
        lists.save(study_list, added, left_out)
    except UserError as error:
        form.add_error(None, translated(error))
    return not form.errors


@teachers_only
def class_study(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    form, study_list = ListForm(request.POST or None, request.FILES or None), StudyList(classroom=classroom)
    if _saved(request, form, study_list):
        messages.success(request, _("The list is assigned. Learners find it on their own page."))
        return redirect(study_list)
    context = {
        "classroom": classroom,
        "form": form,
        "lists": classroom.study_lists.annotate(size=Count("words")).order_by("-pk"),
        "rows": lists.activity(classroom),
    }
    return render(request, "study/class_study.html", context)


@teachers_only
def list_page(request: SignedInRequest, pk: int) -> HttpResponse:
    study_list = get_object_or_404(sources.lists_of(request.user), pk=pk)
    if "remove" in request.POST:
        study_list.words.filter(pk=posted_number(request, "remove") or 0).delete()
        return redirect(f"{study_list.get_absolute_url()}#words")
    initial = {"title": study_list.title, "bank": bool(study_list.bank)}
    form = ListForm(request.POST or None, request.FILES or None, initial=initial)
    if study_list.bank not in (None, request.user):
        form.fields["bank"].label = _("Also ask the approved questions of %(name)s on these words") % {
            "name": study_list.bank
        }
    if _saved(request, form, study_list):
        messages.success(request, _("The list is saved."))
        return redirect(study_list)
    context = {
        "classroom": study_list.classroom,
        "under": "study:class_study",
        "study_list": study_list,
        "words": study_list.words.all(),
        "left_out": labels.left_out(study_list.left_out),
        "form": form,
        "rows": lists.activity(study_list.classroom, study_list),
    }
    return render(request, "study/list.html", context)


@teachers_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    study_list = get_object_or_404(sources.lists_of(request.user), pk=pk)
    study_list.delete()
    messages.success(request, _("The list is deleted. Learners keep the words that they have met."))
    return redirect("study:class_study", study_list.classroom_id)
