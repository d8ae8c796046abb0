"""From a file's rows to a batch in the bank, in a web process or in a job."""

import json
from typing import Any, NamedTuple

from django import forms
from django.db import transaction
from django.utils import translation

from common.errors import UserError
from common.progress import Progress
from common.tables import Record
from quizgen.accounts.models import User
from quizgen.items.item import Item
from quizgen.questions import importing, making
from quizgen.questions.forms import TagsField
from quizgen.questions.models import Question, Tag
from quizgen.questions.review.swaps import second_answers
from quizgen.questions.writing import compose

# About half a second's work.
ROWS_AT_ONCE = 80
# Doing one thing to many rows, and then the next, is quicker than doing both to each.
ROWS_TO_A_STEP = 50

# The row's place, and the error's template and values, so that a page can word it in its own language.
Problem = tuple[str, str, dict[str, Any]]


class Imported(NamedTuple):
    item: Item
    tags: list[str]
    doubtful: bool


def bring_in(
    progress: Progress, teacher: User, title: str, records: list[Record], tags: list[str]
) -> dict[str, Any]:
    """The `problems` of the rows, or else how many were `skipped` and the `batch` of the rest."""
    imported, problems = _composed(records, progress)
    if problems:
        return {"problems": problems}
    return progress.conclude(lambda: _keep(teacher, title, imported, tags))


def work(progress: Progress, teacher: int, given: str, page: str) -> dict[str, Any]:
    data = json.loads(given)
    records = [Record(**record) for record in data["records"]]
    return bring_in(progress, User.objects.get(pk=teacher), data["title"], records, data["tags"])


@translation.override(None)
def _composed(records: list[Record], progress: Progress) -> tuple[list[Imported], list[Problem]]:
    progress.phase("Checking the questions", len(records))
    imported, problems = [], list[Problem]()
    lexicon, maker, tags_field = making.lexicon(), making.maker_behind(None), TagsField(required=False)
    for start in range(0, len(records), ROWS_TO_A_STEP):
        composed = []
        for record in (step := records[start : start + ROWS_TO_A_STEP]):
            try:
                tags = tags_field.clean(record.values["tags"])
                composed.append((compose(importing.typed(record), lexicon, maker), tags))
            except UserError as error:
                problems.append((record.place, error.template, error.values))
            except forms.ValidationError as error:
                problems.append((record.place, error.messages[0], {}))
        for item, tags in composed:
            imported.append(Imported(item, tags, bool(maker and second_answers(item, maker.revise(item)))))
        progress.advance(len(step))
    return imported, problems


@transaction.atomic
def _keep(teacher: User, title: str, imported: list[Imported], tags_of_all: list[str]) -> dict[str, Any]:
    # Two imports of one file take turns.
    User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    new = _not_in_bank(teacher, imported)
    if not new:
        return {"skipped": len(imported)}
    batch = teacher.batches.create(title=title[:200])
    rows = list(zip(Question.objects.add(teacher, [row.item for row in new], batch=batch), new, strict=True))
    tags = {tag.name: tag for tag in Tag.named({*tags_of_all, *(name for row in new for name in row.tags)})}
    Tagging = Question.tags.through
    Tagging.objects.bulk_create(
        Tagging(question=question, tag=tags[name])
        for question, row in rows
        for name in {*row.tags, *tags_of_all}
    )
    # The lowest confidence is reviewed first.
    batch.questions.filter(pk__in=[question.pk for question, row in rows if row.doubtful]).update(
        confidence=0
    )
    return {"skipped": len(imported) - len(new), "batch": batch.pk}


def _not_in_bank(user: User, imported: list[Imported]) -> list[Imported]:
    def identity(item: Item) -> tuple[object, ...]:
        return item.target, item.stem.text, item.key.text, frozenset(option.text for option in item.options)

    known = Question.objects.of(user).filter(target__in={row.item.target for row in imported})
    seen = {identity(question.item) for question in known}
    new = []
    for row in imported:
        if (own := identity(row.item)) not in seen:
            seen.add(own)
            new.append(row)
    return new
