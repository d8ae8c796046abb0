"""From an order to a batch in the bank, in a web process or in a job."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from common.errors import UserError
from common.progress import Progress
from embeddings.models import VectorModel
from lexicon.dictionary.words import Entry
from quizgen.accounts.models import User
from quizgen.items.item import Item
from quizgen.maker import thresholds
from quizgen.maker.order import Asked, Example, LeftOut, Order
from quizgen.questions import making
from quizgen.questions.models import Batch, Question
from quizgen.questions.review.feedback import feedback_of

# Under a second's work, which is less than a job takes to start.
QUESTIONS_AT_ONCE = 50
WORDS_TRIED_AT_ONCE = 200


class TooSlow(Exception):
    """The work belongs in a job."""


class _Overtaken(Exception):
    """Since the order was sent, the bank has gained a word that it drew."""


class _Allowance(Progress):
    """How many of a text's words give a question is known only by trying them."""

    def __init__(self) -> None:
        self._left = WORDS_TRIED_AT_ONCE

    def advance(self, done: int = 1) -> None:
        self._left -= 1
        if self._left < 0:
            raise TooSlow


@dataclass(frozen=True)
class Commission:
    order: Order
    title: str
    model: str
    asked: int | None
    unread: Sequence[LeftOut] = ()  # a list's lines that never became words
    names_left_out: bool = True

    @property
    def expected(self) -> int:
        """Roughly how many questions it gives."""
        order = self.order
        limits = [order.count or sys.maxsize]
        if order.passage:
            limits.append(len(order.passage) // thresholds.CHARACTERS_TO_A_QUESTION + 1)
        elif order.words is not None:
            limits.append(len(order.words))
        return min(limits)

    def to_json(self) -> dict[str, Any]:
        """Without the teacher's feedback, which is read afresh."""
        order: dict[str, Any] = vars(self.order) | {"in_bank": sorted(self.order.in_bank), "feedback": {}}
        if self.order.words:
            order["words"] = list(map(_packed, self.order.words))
        return vars(self) | {"order": order}

    @classmethod
    def from_json(cls, data: dict[str, Any], teacher: User) -> "Commission":
        given = data["order"]
        order = replace(
            Order(**given),
            words=given["words"] and list(map(_asked, given["words"])),
            in_bank=frozenset(given["in_bank"]),
            kinds=tuple(given["kinds"]),
            feedback=feedback_of(teacher),
        )
        return replace(cls(**data), order=order, unread=[LeftOut(*line) for line in data["unread"]])


def _packed(word: Asked) -> str:
    """As lists and dictionaries, a long list's words would take several times the memory."""
    return json.dumps([word.text, word.entry.row(), *word[2:]], ensure_ascii=False, separators=(",", ":"))


def _asked(packed: str) -> Asked:
    """Entries are compared by identity, so one of the dictionary's is fetched from there."""
    text, row, *rest = json.loads(packed)
    entry = Entry.from_row(row)
    word = Asked(text, entry, *rest)
    own = making.lexicon().entry(entry.id) if entry.id else None
    return word._replace(
        entry=own if own and own.row() == entry.row() else entry,
        examples=tuple(Example(*example) for example in word.examples),
        doubt=word.doubt and LeftOut(*word.doubt),
    )


def at_once(teacher: User, commission: Commission) -> dict[str, Any]:
    """The new `batch`, or else the words `left_out`. Raises `TooSlow`, having saved nothing."""
    if commission.expected > QUESTIONS_AT_ONCE:
        raise TooSlow
    return _carry_out(teacher, commission, _Allowance())


def make(progress: Progress, teacher: int, given: str, page: str) -> dict[str, Any]:
    owner = User.objects.get(pk=teacher)
    return _carry_out(owner, Commission.from_json(json.loads(given), owner), progress)


def _carry_out(teacher: User, commission: Commission, progress: Progress) -> dict[str, Any]:
    model = VectorModel.objects.for_teachers().filter(name=commission.model).first()
    if not model:
        raise UserError("The model is no longer offered. Choose another.")
    progress.phase("Making questions", commission.expected)
    made = making.maker_for(model).make(commission.order, progress=progress)
    left_out = [*commission.unread, *made.left_out] if commission.names_left_out else []
    if not made.items:
        return {"left_out": left_out}
    try:
        return progress.conclude(
            lambda: {"batch": _keep_if_new(teacher, commission, made.items, left_out).pk}
        )
    except _Overtaken:
        order = commission.order
        order = replace(order, in_bank=order.in_bank | Question.objects.words_of(teacher, order.seed))
        return _carry_out(teacher, replace(commission, order=order), progress)


@transaction.atomic
def _keep_if_new(teacher: User, commission: Commission, items: list[Item], left_out: list[LeftOut]) -> Batch:
    order = commission.order
    if order.words is None and not order.passage:
        # Two orders of a level take turns.
        User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
        same = Question.objects.filter(target__in=[item.target for item in items])
        if same.words_of(teacher, order.seed) - order.in_bank:
            raise _Overtaken
    return keep(teacher, commission, items, left_out)


@transaction.atomic
def keep(teacher: User, commission: Commission, items: list[Item], left_out: list[LeftOut]) -> Batch:
    batch = teacher.batches.create(
        title=commission.title[:200],
        model_name=commission.model,
        seed=commission.order.seed,
        asked=commission.asked,
        left_out=left_out,
        passage=commission.order.passage,
    )
    Question.objects.add(teacher, items, batch=batch)
    return batch
