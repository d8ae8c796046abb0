"""Questions out of the app, for any view that has a list of them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from common.errors import UserError
from common.messages import translated
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.questions.exports import FORMATS, booklets
from quizgen.questions.exports.paper import Exported, Paper
from quizgen.questions.models import Batch, Question, QuestionQuerySet, Tag

MAX_TITLE = 200
# What the export menu sends. A box that is ticked sends its value after that of a hidden field.
CHOICES = ("format", "furigana", "versions", "passage")
_PAGES = ("print", "answers", "key")


def entries(questions: Iterable[tuple[int, Item]]) -> list[Exported]:
    """Takes each question's id, and the item of the version that is wanted."""
    given = list(questions)
    rows = Question.objects.filter(pk__in=[pk for pk, _ in given])
    passages = dict(Batch.objects.filter(pk__in=rows.values("batch")).values_list("pk", "passage"))
    about = {
        pk: (uid.hex, passages.get(batch, "")) for pk, uid, batch in rows.values_list("pk", "uid", "batch")
    }
    tags = defaultdict(list)
    for pk, name in Tag.objects.filter(questions__in=rows).values_list("questions", "name"):
        tags[pk].append(name)
    return [Exported(about[pk][0], item, tuple(tags[pk]), passage=about[pk][1]) for pk, item in given]


def current(questions: QuestionQuerySet) -> list[Exported]:
    """As they are now. There may be a whole bank of them, so each row is parsed only in its turn."""
    rows = questions.values_list("pk", Cast("current__data", TextField()))
    return entries((pk, Item.from_json(json.loads(data))) for pk, data in rows)


def safe_title(title: str, items: Sequence[Item]) -> str:
    """A batch is named after its first words, which may be its questions' answers."""
    return kinds.title(items) if any(kinds.is_answered_by(title, item) for item in items) else title


def respond(request: HttpRequest, paper: Paper) -> HttpResponse:
    """Answers `?format=`, as the export menu sends it: a page to print, or one of FORMATS."""
    query = request.GET
    name = query.get("format", "print")
    has_passage = any(entry.passage for entry in paper.entries)
    if query.get("passage") != "1":
        paper = replace(paper, entries=[replace(entry, passage="") for entry in paper.entries])
    paper = replace(
        paper,
        title=" ".join(query.get("title", "").split())[:MAX_TITLE] or paper.title,
        furigana=query.get("furigana", "1") == "1",
        versions=2 if query.get("versions") == "2" else 1,
    )
    if name in _PAGES:
        return _page(request, paper, name, has_passage)
    if name not in FORMATS:
        raise Http404

    chosen = FORMATS[name]
    try:
        content = chosen.write(paper)
    except UserError as error:
        return render(request, "questions/not_exported.html", {"cause": translated(error)}, status=422)
    stem = paper.title[:60] + ("" if chosen.suffix == f".{name}" else f"-{name}")
    file_name = (re.sub(r"[^\w-]+", "-", stem).strip("-") or "questions") + chosen.suffix
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    return HttpResponse(content, content_type=chosen.content_type, headers=headers)


def _page(request: HttpRequest, paper: Paper, name: str, has_passage: bool) -> HttpResponse:
    found = booklets.of(paper)
    context = {
        "paper": paper,
        "booklets": found,
        "separate": len(found) // paper.versions,
        "part": name,
        "has_passage": has_passage,
        "query": [
            (name, one)
            for name, values in request.GET.lists()
            for one in values
            if name not in ("title", *CHOICES)
        ],
    }
    return render(request, "questions/sheet.html", context)
