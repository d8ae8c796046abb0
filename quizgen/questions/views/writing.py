"""Questions that a teacher brings: typed in, or from a file."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest
from quizgen.items.item import Item
from quizgen.questions import importing, making, spreadsheets, suggesting
from quizgen.questions.forms import NUMBERS, ImportForm, QuestionForm, TagsField, contents, question_ids
from quizgen.questions.models import Batch, Question, Tag
from quizgen.questions.review.swaps import second_answers
from quizgen.questions.writing import compose


class Imported(NamedTuple):
    item: Item
    tags: list[str]
    doubtful: bool


def write(request: SignedInRequest) -> HttpResponse:
    """With `word` and `batch`, for a word that the batch left out."""
    initial, word = {"tags": request.GET.get("tags", "")}, request.GET.get("word", "").strip()
    if word and request.method == "GET" and (maker := making.maker_behind(None)):
        initial |= QuestionForm.filled_in(suggesting.draft(word, maker)) | {"instruction": ""}
    form = QuestionForm(request.POST or None, initial=initial)
    if not form.is_valid():
        return render(request, "questions/write.html", {"form": form, "is_suggested": bool(word)})
    batch = request.user.batches.filter(pk__in=question_ids(request.GET.getlist("batch"))).first()
    doubtful = form.second_answers
    with transaction.atomic():
        status = Question.Status.DRAFT if doubtful else Question.Status.APPROVED
        [question] = Question.objects.add(request.user, [form.item], status=status, batch=batch)
        question.tags.set(Tag.named(form.cleaned_data["tags"]))
        if batch:
            batch.left_out = [one for one in batch.left_out if one[0] != word]
            batch.save(update_fields=["left_out"])
    if doubtful:
        messages.warning(
            request, _("Saved, but it may have a second right answer. Edit it, or approve it as it is.")
        )
        return redirect(question)
    messages.success(request, _("Added %(word)s to the bank.") % {"word": question.target})
    if "another" in request.POST:
        return redirect(reverse("questions:write", query={"tags": request.POST.get("tags", "")}))
    return redirect(batch or question)


@require_POST
def check(request: SignedInRequest) -> HttpResponse:
    """Warns of second answers while the form is being filled in."""
    data = request.POST.copy()
    for number in NUMBERS:
        data[f"option{number}"] = data.get(f"option{number}") or "○" * number
    pk = data.get("question", "")
    question = Question.objects.of(request.user).filter(pk=pk[:18]).first() if pk.isdecimal() else None
    form = QuestionForm(data, question=question)
    doubts = form.second_answers.items() if form.is_valid() else ()
    options = [(form.item.options[place], evidence) for place, evidence in doubts]
    return render(request, "questions/_second_answers.html", {"options": options})


def import_file(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None, label_suffix="")
    problems: list[tuple[str, str]] = []
    if form.is_valid():
        data, name = contents(form.cleaned_data["file"])
        try:
            imported, problems = _read(data, name)
        except UserError as error:
            form.add_error("file", translated(error))
        if not form.errors and not problems:
            return _keep(request, name, imported, form.cleaned_data["tags"])
    context = {"form": form, "problems": problems, "example": importing.EXAMPLE}
    return render(request, "questions/import.html", context)


def _read(data: bytes, name: str) -> tuple[list[Imported], list[tuple[str, str]]]:
    imported, problems = [], []
    records = importing.rows(data, name)
    lexicon, maker = making.lexicon(), making.maker_behind(None)
    for record in records:
        try:
            tags = TagsField(required=False).clean(record.values["tags"])
            item = compose(importing.typed(record), lexicon, maker)
            imported.append(Imported(item, tags, bool(second_answers(item, maker))))
        except UserError as error:
            problems.append((record.place, translated(error)))
        except forms.ValidationError as error:
            problems.append((record.place, error.messages[0]))
    return imported, problems


@transaction.atomic
def _keep(
    request: SignedInRequest, name: str, imported: list[Imported], tags_of_all: list[str]
) -> HttpResponse:
    new = _not_in_bank(request.user, imported)
    if skipped := len(imported) - len(new):
        message = ngettext(
            "%(count)d question was already in your bank.",
            "%(count)d questions were already in your bank.",
            skipped,
        )
        messages.info(request, message % {"count": skipped})
    if not new:
        return redirect("questions:bank")
    batch = Batch.objects.create(owner=request.user, title=name.rsplit(".", 1)[0][:200])
    questions = Question.objects.add(request.user, [row.item for row in new], batch=batch)
    for question, row in zip(questions, new, strict=True):
        question.tags.add(*Tag.named(row.tags + tags_of_all))
    # The lowest confidence is reviewed first.
    doubtful = [question.pk for question, row in zip(questions, new, strict=True) if row.doubtful]
    batch.questions.filter(pk__in=doubtful).update(confidence=0)
    return redirect(batch)


def _not_in_bank(user: User, imported: list[Imported]) -> list[Imported]:
    def identity(item: Item) -> tuple[object, ...]:
        return item.target, item.stem.text, item.key.text, frozenset(option.text for option in item.options)

    known = Question.objects.of(user).filter(target__in={row.item.target for row in imported})
    seen = {identity(question.item) for question in known}
    new = []
    for row in imported:
        if identity(row.item) not in seen:
            seen.add(identity(row.item))
            new.append(row)
    return new


def import_example(request: SignedInRequest) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "questions.xlsx")}
    content = spreadsheets.to_xlsx({"questions": importing.EXAMPLE})
    return HttpResponse(content, content_type=spreadsheets.XLSX_TYPE, headers=headers)
