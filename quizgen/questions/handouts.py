"""Questions out of the app, for any view that has a list of versions."""

import re
from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from common.errors import UserError
from common.messages import translated
from quizgen.questions.exports import FORMATS
from quizgen.questions.exports.paper import Entry, Paper
from quizgen.questions.models import Question, QuestionVersion


def respond(request: HttpRequest, versions: Iterable[QuestionVersion], title: str) -> HttpResponse:
    """Answers `?format=`, as the export menu sends it: `print`, `key` or one of FORMATS."""
    versions = list(versions)
    name = request.GET.get("format", "print")
    # The menu sends 0, and then 1 if its box is ticked.
    furigana = request.GET.get("furigana", "1") == "1"
    if name in ("print", "key"):
        items = [version.item for version in versions]
        sources = sorted({item.stem.source for item in items} - {""})
        context = {"title": title, "items": items, "furigana": furigana, "key": name == "key"}
        return render(request, "questions/sheet.html", context | {"sources": sources})
    if name not in FORMATS:
        raise Http404

    questions = Question.objects.filter(pk__in=[version.question_id for version in versions])
    uids = dict(questions.values_list("pk", "uid"))
    entries = [Entry(uids[version.question_id].hex, version.item) for version in versions]
    chosen = FORMATS[name]
    try:
        content = chosen.write(Paper(title, entries, furigana))
    except UserError as error:
        return render(request, "questions/not_exported.html", {"cause": translated(error)}, status=422)
    file_name = re.sub(r"[^\w-]+", "-", f"{title[:60]}-{name}").strip("-") + chosen.suffix
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    return HttpResponse(content, content_type=chosen.content_type, headers=headers)
