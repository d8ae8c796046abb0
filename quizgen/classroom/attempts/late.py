"""Answers that arrive after their attempt has ended. A device's clock may lie, so the teacher decides."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from quizgen.classroom.attempts import secrecy
from quizgen.classroom.models import Answer, Attempt, LateAnswer, Quiz

Status = LateAnswer.Status


@dataclass(frozen=True)
class Arrival:
    """The late answers of one attempt."""

    attempt: Attempt
    answers: list[LateAnswer]

    @property
    def newest(self) -> LateAnswer:
        return max(self.answers, key=lambda late: late.pk)

    @property
    def given_in_time(self) -> int:
        return sum(late.was_given_in_time for late in self.answers)

    @property
    def is_mixed(self) -> bool:
        return len({late.was_given_in_time for late in self.answers if late.status == Status.WAITING}) > 1

    @property
    def key_was_out(self) -> bool:
        return any(late.key_was_out for late in self.answers)

    @property
    def statuses(self) -> set[str]:
        return {late.status for late in self.answers}


def keep(answer: Answer, choice: int, given_at: int) -> None:
    """Keeps what would have been saved had it come in time. One choice waits for each question."""
    attempt = answer.attempt
    if attempt.trial or not answer.gives_way_to(given_at):
        return
    # Where each learner's key is out the moment that they finish, it counts only once they have opened it.
    quiz = attempt.quiz
    is_out_anyway = quiz.withholds_answers or not quiz.delivery.is_assessed
    key_was_out = attempt.answers_were_out or (
        is_out_anyway and secrecy.Keys(attempt.learner, [quiz]).shows_key(answer)
    )
    with transaction.atomic():
        Answer.objects.select_for_update().get(pk=answer.pk)
        open_to_change = answer.late.exclude(status=Status.ACCEPTED)
        if earlier := open_to_change.first():
            if not attempt.quiz.delivery.replaces(earlier.given_at, given_at) or choice == earlier.choice:
                return
            open_to_change.delete()
        if choice != answer.choice:
            answer.late.create(
                choice=choice,
                given_at=given_at,
                attempt_ended_at=attempt.ends_at or timezone.now(),
                key_was_out=key_was_out,
            )


def of_quiz(quiz: Quiz) -> QuerySet[LateAnswer]:
    return LateAnswer.objects.filter(answer__attempt__quiz=quiz)


def arrivals(answers: QuerySet[LateAnswer]) -> list[Arrival]:
    ordered = answers.select_related("answer__attempt", "answer__question__version").order_by(
        "answer__attempt", "answer__question__number", "pk"
    )
    return [
        Arrival(attempt, list(own)) for attempt, own in groupby(ordered, lambda late: late.answer.attempt)
    ]


def counts(attempt: Attempt) -> dict[str, int]:
    return dict(Counter(LateAnswer.objects.filter(answer__attempt=attempt).values_list("status", flat=True)))


@transaction.atomic
def accept(answers: QuerySet[LateAnswer]) -> int:
    """Returns how many now count. One that the learner has replaced in a reopened attempt is dropped."""
    accepted = 0
    for late in answers.exclude(status=Status.ACCEPTED).select_related("answer__attempt__quiz"):
        answer = late.answer
        if not answer.gives_way_to(late.given_at):
            late.delete()
            continue
        Answer.objects.filter(pk=answer.pk).update(choice=late.choice, given_at=late.given_at)
        answer.choices.create(option=late.choice, received_at=late.received_at)
        Attempt.objects.filter(pk=answer.attempt_id).update(misses_collected=False)
        accepted += LateAnswer.objects.filter(pk=late.pk).update(status=Status.ACCEPTED)
    return accepted


def decline(answers: QuerySet[LateAnswer]) -> int:
    return answers.filter(status=Status.WAITING).update(status=Status.DECLINED)
