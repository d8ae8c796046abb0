"""Learns items' difficulties from the school's answers, whichever teacher asked them."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db import transaction

from common.progress import Progress
from quizgen.accounts.models import User
from quizgen.classroom.models import Answer, Attempt, QuizQuestion
from quizgen.questions import making
from quizgen.questions.arranging import PLACES
from quizgen.questions.models import QuestionVersion
from quizgen.study import words
from quizgen.study.models import Difficulty, PlacementTurn, Turn
from quizgen.study.placement import adaptive, rasch

# An item with fewer answers still tells of its learners, and is not stored.
MIN_STORED = 5


class Row(NamedTuple):
    learner: int
    when: datetime
    fingerprint: int
    entry: int
    level: str
    right: bool | None  # None for "I don't know"
    options: int = len(PLACES)


def _in_quizzes() -> Iterator[Row]:
    versions = QuestionVersion.objects.filter(pk__in=QuizQuestion.objects.values("version"))
    items = {
        version.pk: (
            words.fingerprint(version.item),
            (word := words.of_item(version.item)).entry,
            version.item.level or word.level,
        )
        for version in versions.iterator()
    }
    answers = Answer.objects.filter(
        attempt__in=Attempt.objects.counted().finished(), question__version__in=versions, question__void=False
    )
    columns = ("attempt__learner", "attempt__started_at", "question__version", "question__accepted", "choice")
    for learner, when, version, accepted, choice in answers.values_list(*columns).iterator():
        if choice is not None and version in items:
            yield Row(learner, when, *items[version], bool(accepted >> choice & 1))


def _on_their_own() -> Iterator[Row]:
    """Of study, only a word's first question: later ones tell how well it was revised."""
    columns = ("received_at", "fingerprint", "entry", "level", "is_right")
    studied = Turn.objects.filter(is_new=True, learner__role=User.Role.LEARNER).exclude(day=None)
    for *about, right, option in studied.values_list("learner", *columns, "option").iterator():
        yield Row._make([*about, None if option is None else right, len(PLACES)])
    placed = PlacementTurn.objects.filter(placement__learner__role=User.Role.LEARNER).exclude(
        received_at=None
    )
    for row in placed.values_list("placement__learner", *columns).iterator():
        yield Row._make([*row, rasch.OPTIONS])


def calibrate(progress: Progress) -> dict[str, int]:
    """Only a learner's first answer to an item counts. They have an ability for each month."""
    latest_first = sorted([*_in_quizzes(), *_on_their_own()], key=lambda row: row.when, reverse=True)
    rows = list({(row.learner, row.fingerprint): row for row in latest_first}.values())
    found = _fitted(rows) if rows else []
    with transaction.atomic():
        Difficulty.objects.all().delete()
        Difficulty.objects.bulk_create(found, batch_size=1000)
    return {"answers": len(rows), "items": len(found)}


def _fitted(rows: list[Row]) -> list[Difficulty]:
    priors, counts = adaptive.priors(making.lexicon()), Counter(row.fingerprint for row in rows)
    fingerprints, firsts, items = np.unique(
        [row.fingerprint for row in rows], return_index=True, return_inverse=True
    )
    people = np.unique(
        [(row.learner, row.when.year, row.when.month) for row in rows], axis=0, return_inverse=True
    )[1]
    right, passed = (np.array([row.right is outcome for row in rows]) for outcome in (True, None))
    answers = rasch.Answers(people.ravel(), items, right, passed, np.array([row.options for row in rows]))
    estimates = rasch.fit(np.array([priors.of_word(rows[n].entry, rows[n].level) for n in firsts]), answers)
    return [
        Difficulty(fingerprint=fingerprint, answers=counts[fingerprint], **estimate._asdict())
        for fingerprint, estimate in zip(fingerprints.tolist(), estimates, strict=True)
        if counts[fingerprint] >= MIN_STORED
    ]
