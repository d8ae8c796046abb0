"""Questions out of the app, for any view that has a list of versions."""

import re
from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from common.errors import UserError
from common.messages import translated
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.questions.exports import FORMATS
from quizgen.questions.exports.paper import Exported, Paper, credits
from quizgen.questions.models import Question, QuestionVersion

MAX_TITLE = 200


def respond(request: HttpRequest, versions: Iterable[QuestionVersion], title: str) -> HttpResponse:
    """Answers `?format=`, as the export menu sends it: `print`, `key` or one of FORMATS."""
    versions = list(versions)
    name = request.GET.get("format", "print")
    # The menu sends 0, and then 1 if its box is ticked.
    furigana = request.GET.get("furigana", "1") == "1"
    title = " ".join(request.GET.get("title", "").split())[:MAX_TITLE] or title
    if name in ("print", "key"):
        return _sheets(request, [version.item for version in versions], title, furigana, name == "key")
    if name not in FORMATS:
        raise Http404

    questions = Question.objects.filter(pk__in=[version.question_id for version in versions])
    by_pk = questions.prefetch_related("tags").in_bulk()
    entries = [_entry(by_pk[version.question_id], version) for version in versions]
    chosen = FORMATS[name]
    try:
        content = chosen.write(Paper(title, entries, furigana))
    except UserError as error:
        return render(request, "questions/not_exported.html", {"cause": translated(error)}, status=422)
    file_name = re.sub(r"[^\w-]+", "-", f"{title[:60]}-{name}").strip("-") + chosen.suffix
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    return HttpResponse(content, content_type=chosen.content_type, headers=headers)


def _entry(question: Question, version: QuestionVersion) -> Exported:
    return Exported(question.uid.hex, version.item, tuple(tag.name for tag in question.tags.all()))


def _sheets(request: HttpRequest, items: list[Item], title: str, furigana: bool, key: bool) -> HttpResponse:
    """Questions that would give each other away go on separate sheets."""
    shown = items if key else list(map(kinds.concealed, items))
    groups = [[shown[place] for place in group] for group in kinds.apart(items)]
    context = {
        "title": title,
        "sheets": [{"items": group, "credits": credits(group)} for group in groups],
        "furigana": furigana,
        "key": key,
        "query": [(name, one) for name, values in request.GET.lists() for one in values if name != "title"],
    }
    return render(request, "questions/sheet.html", context)
