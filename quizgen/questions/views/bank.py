"""Finding questions, and acting on many at once."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from quizgen.accounts.roles import SignedInRequest
from quizgen.questions import handouts
from quizgen.questions.exports.paper import Paper
from quizgen.questions.forms import BankFilter, TagsField
from quizgen.questions.models import Concern, Question, QuestionQuerySet, Tag, changed

PAGE_SIZE = 50
APPROVED = Question.Status.APPROVED


def bank(request: SignedInRequest) -> HttpResponse:
    filters = BankFilter(request.GET, request.user)
    found = filters.questions().prefetch_related("tags").order_by("-pk")
    own = Question.objects.of(request.user)
    context = {
        "filters": filters,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "waiting": own.filter(status=Question.Status.DRAFT).count(),
        "has_any": own.exists(),
    }
    return render(request, "questions/bank.html", context)


def export(request: SignedInRequest) -> HttpResponse:
    filters = BankFilter(request.GET, request.user)
    entries = handouts.current(filters.questions().filter(status=APPROVED).order_by("pk"))
    if not entries:
        messages.error(request, _("Only approved questions can be used. Approve some first."))
        return redirect("questions:bank")
    items = [entry.item for entry in entries]
    return handouts.respond(request, Paper(handouts.safe_title(filters.title(items), items), entries))


@require_POST
@transaction.atomic
def act(request: SignedInRequest) -> HttpResponse:
    """On the ticked questions. With none, a quiz or an export takes every approved one that was found."""
    query = request.GET.copy()
    query.pop("page", None)
    if ticked := request.POST.getlist("question"):
        query.setlist("question", ticked)
    questions = BankFilter(query, request.user).questions()
    action = request.POST.get("action")

    if "format" in request.POST or action == "quiz":
        approved = questions.filter(status=APPROVED)
        if not approved.exists() or (ticked and questions.exclude(status=APPROVED).exists()):
            messages.error(request, _("Only approved questions can be used. Approve some first."))
        elif action == "quiz":
            return redirect(f"{reverse('classroom:quiz_new')}?{query.urlencode() or 'status=approved'}")
        else:
            for name in handouts.CHOICES:
                query[name] = request.POST.get(name, "0")
            return redirect(f"{reverse('questions:export')}?{query.urlencode()}")
    elif not ticked:
        messages.error(request, _("Tick the questions first."))
    else:
        _change(request, Question.objects.filter(pk__in=[question.pk for question in questions]), action)
    return redirect(f"{reverse('questions:bank')}?{request.GET.urlencode()}")


def _change(request: SignedInRequest, questions: QuestionQuerySet, action: str | None) -> None:
    if action == "delete":
        count = questions.update(deleted=True, **changed())
        message = ngettext("Deleted %(count)d question.", "Deleted %(count)d questions.", count)
    elif action == "share":
        count = questions.filter(status=APPROVED).update(shared=True)
        message = _("Approved questions shared with the school's teachers: %(count)d.")
    elif action == "unshare":
        count = questions.filter(shared=True).update(shared=False)
        message = _("Questions no longer shared: %(count)d. Copies that were made stay.")
    elif action == "approve":
        count = questions.update(status=APPROVED, fault="", **changed())
        Concern.objects.filter(question__in=questions).update(settled=True)
        message = ngettext("Approved %(count)d question.", "Approved %(count)d questions.", count)
    else:
        try:
            names = TagsField(error_messages={"required": _("Type a tag first.")}).clean(
                request.POST.get("tags")
            )
        except ValidationError as error:
            return messages.error(request, error.messages[0])
        for tag in Tag.named(names):
            (tag.questions.remove if action == "untag" else tag.questions.add)(*questions)
        count = questions.update(**changed())
        message = ngettext(
            "Changed the tags of %(count)d question.", "Changed the tags of %(count)d questions.", count
        )
    messages.success(request, message % {"count": count})
