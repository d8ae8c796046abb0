"""The review screen's history, which is kept in the reviewer's session."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from quizgen.accounts.roles import SignedInRequest
from quizgen.questions.models import Concern, EditConflict, Question

STEPS = 50


class History:
    """The steps taken in one queue. Those of other queues are left as they are."""

    def __init__(self, request: SignedInRequest, scope: str) -> None:
        self._request = request
        self._scope = scope
        self._steps: list[dict[str, Any]] = request.session.get("review-history", [])

    def __bool__(self) -> bool:
        return any(step["scope"] == self._scope for step in self._steps)

    @contextmanager
    def step(self, questions: list[Question]) -> Iterator[None]:
        concerns = Concern.objects.filter(question__in=questions, settled=False)
        step: dict[str, Any] = {"scope": self._scope, "concerns": list(concerns.values_list("pk", flat=True))}
        before = [_state(question) for question in questions]
        with transaction.atomic():
            yield
        step["changes"] = [
            [question.pk, old, _state(question)]
            for question, old in zip(questions, before, strict=True)
            if old != _state(question)
        ]
        if step["changes"]:
            self._keep([*self._steps, step][-STEPS:])

    def undo(self) -> list[Question]:
        """Raises EditConflict, and drops the step, if someone has changed its questions since."""
        step = [step for step in self._steps if step["scope"] == self._scope][-1]
        self._keep([other for other in self._steps if other is not step])
        own = Question.objects.of(self._request.user).prefetch_related("tags")
        questions = own.in_bulk([pk for pk, *_ in step["changes"]])
        undone = []
        with transaction.atomic():
            for pk, (status, fault, version, tags), after in step["changes"]:
                question = questions.get(pk)
                if question and _state(question) == after:
                    if version != question.current_id:
                        question.restore(question.versions.get(pk=version))
                    question.decide(status, fault)
                    question.tags.set(tags)
                    undone.append(question)
            Concern.objects.filter(pk__in=step["concerns"], question__in=undone).update(settled=False)
        if not undone:
            raise EditConflict
        return undone

    def _keep(self, steps: list[dict[str, Any]]) -> None:
        self._steps = self._request.session["review-history"] = steps


def _state(question: Question) -> list[Any]:
    return [
        question.status,
        question.fault,
        question.current_id,
        sorted(tag.pk for tag in question.tags.all()),
    ]
