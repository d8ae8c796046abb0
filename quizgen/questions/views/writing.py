"""Questions that a teacher brings: typed in, or from a file."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from common.errors import UserError
from common.messages import translated
from common.progress import Progress
from quizgen.accounts.roles import SignedInRequest
from quizgen.questions import importing, making, spreadsheets, suggesting
from quizgen.questions.background import imports
from quizgen.questions.background.starting import Started, start
from quizgen.questions.forms import NUMBERS, ImportForm, QuestionForm, contents, question_ids
from quizgen.questions.models import Question, Tag
from quizgen.questions.views.waiting import onward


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
    earlier = Started.behind(request)
    initial, result = (earlier.typed.dict(), earlier.result) if earlier else (None, {})
    form = ImportForm(request.POST or None, request.FILES or None, initial=initial, label_suffix="")
    if form.is_valid():
        data, name = contents(form.cleaned_data["file"])
        title, tags = name.rsplit(".", 1)[0], form.cleaned_data["tags"]
        try:
            records = importing.rows(data, name)
            if len(records) > imports.ROWS_AT_ONCE:
                given = {"title": title, "tags": tags, "records": list(map(vars, records))}
                return redirect(
                    start(request, imports.work, gettext_noop("Importing questions"), name, given, given)
                )
            result = imports.bring_in(Progress(), request.user, title, records, tags)
        except UserError as error:
            form.add_error("file", translated(error))
        if response := onward(request, result):
            return response
    problems = [
        (place, translated(UserError(template, **values)))
        for place, template, values in result.get("problems", ())
    ]
    context = {"form": form, "problems": problems, "example": importing.EXAMPLE}
    return render(request, "questions/import.html", context | {"all_started": Started.unseen(request.user)})


def import_example(request: SignedInRequest) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "questions.xlsx")}
    content = spreadsheets.to_xlsx({"questions": importing.EXAMPLE})
    return HttpResponse(content, content_type=spreadsheets.XLSX_TYPE, headers=headers)
