"""Words that a learner missed in a quiz become cards.

Cards change only by answers whose keys the learner may see, or they would tell which were wrong.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.classroom.attempts.secrecy import Keys
from quizgen.classroom.models import Answer, Attempt
from quizgen.study import schedule, words
from quizgen.study.models import Card, columns


def is_miss(answer: Answer) -> bool:
    return not answer.is_right and not answer.question.void


def is_shown(answer: Answer, keys: Keys) -> bool:
    return keys.is_marked(answer.attempt) and keys.shows_key(answer)


def collect(learner: User, keys: Keys) -> None:
    fresh = [
        one for one in learner.attempts.filter(misses_collected=False, trial=False) if keys.is_marked(one)
    ]
    if fresh:
        _add(learner, keys, fresh)
    _drop_unfounded(learner, keys)


def _loaded(answers: QuerySet[Answer]) -> list[Answer]:
    return list(answers.select_related("attempt", "question__version").order_by("pk"))


def _by_word(answers: list[Answer]) -> dict[words.Word, Answer]:
    """The latest miss of each."""
    return {words.of_item(answer.question.item): answer for answer in answers if is_miss(answer)}


@transaction.atomic
def _add(learner: User, keys: Keys, attempts: list[Attempt]) -> None:
    answers = _loaded(Answer.objects.filter(attempt__in=attempts))
    held = {answer.attempt_id for answer in answers if not keys.shows_key(answer)}
    for word, miss in _by_word([answer for answer in answers if keys.shows_key(answer)]).items():
        defaults = {**columns(word), "memory": schedule.fresh(), "due_at": timezone.now()}
        card = Card.objects.select_for_update().get_or_create(defaults, learner=learner, name=word.name)[0]
        if card.miss_id is None or card.miss_id < miss.pk:
            if card.reviews:
                schedule.rate(card, right=False)
            card.miss, card.due_at, card.asked_at = miss, timezone.now(), None
            card.save()
    Attempt.objects.filter(pk__in={one.pk for one in attempts} - held).update(misses_collected=True)


def _drop_unfounded(learner: User, keys: Keys) -> None:
    """A card that was never studied goes when a regrade or a deletion leaves no miss of its word."""
    unstudied = learner.cards.filter(reviews=0).select_related("miss__attempt", "miss__question")
    lapsed = [
        card for card in unstudied if not card.miss or (is_shown(card.miss, keys) and not is_miss(card.miss))
    ]
    if not lapsed:
        return
    answers = _loaded(Answer.objects.filter(attempt__learner=learner, attempt__misses_collected=True))
    others = {word.name: miss for word, miss in _by_word(answers).items()}
    for card in lapsed:
        own = learner.cards.filter(pk=card.pk, reviews=0)
        if card.name in others:
            own.update(miss=others[card.name])
        else:
            own.delete()
