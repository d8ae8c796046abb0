"""The daily review of the words that a learner missed, scheduled by FSRS."""

import random
from datetime import UTC, datetime, time, timedelta

import fsrs
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quizgen.accounts.models import User
from quizgen.classroom import sitting
from quizgen.classroom.models import Answer, Attempt, ReviewCard

# No steps of a few minutes: a word comes up at most once a day.
_scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=())


def _is_miss(answer: Answer) -> bool:
    return not answer.is_right and not answer.question.void


def collect_misses(learner: User) -> None:
    """Only from attempts whose answers are out, or the review would tell which ones were wrong."""
    fresh = list(Attempt.objects.revealed().filter(learner=learner, misses_collected=False))
    if not fresh:
        return
    answers = Answer.objects.filter(attempt__in=fresh).select_related("question__version").order_by("pk")
    misses = {answer.question.item.target: answer for answer in answers if _is_miss(answer)}
    known = {card.word: card for card in learner.cards.select_related("miss__question")}
    now = timezone.now()
    cards = []
    for word, miss in misses.items():
        old = known.get(word)
        if old is None:
            memory = fsrs.Card(card_id=miss.pk, due=now)
        elif old.miss_id < miss.pk or not _is_miss(old.miss):
            memory = fsrs.Card.from_dict(old.memory)
            memory = _rated(memory, fsrs.Rating.Again) if memory.last_review else memory
        else:
            continue
        cards.append(ReviewCard(learner=learner, word=word, miss=miss, memory=memory.to_dict(), due_at=now))
    with transaction.atomic():
        ReviewCard.objects.bulk_create(
            cards,
            update_conflicts=True,
            unique_fields=["learner", "word"],
            update_fields=["miss", "memory", "due_at"],
        )
        Attempt.objects.filter(pk__in=[attempt.pk for attempt in fresh]).update(misses_collected=True)


def cards(learner: User) -> list[ReviewCard]:
    """The learner's words, soonest first. A regrade, a reopening or an exam under way can take one out."""
    collect_misses(learner)
    found = (
        learner.cards.filter(miss__attempt__in=Attempt.objects.revealed().filter(learner=learner))
        .exclude(word__in=sitting.words_under_exam(learner))
        .select_related("miss__question__version", "miss__question__quiz")
        .order_by("due_at", "pk")
    )
    return [card for card in found if _is_miss(card.miss)]


def due_today(all_cards: list[ReviewCard]) -> list[ReviewCard]:
    midnight = datetime.combine(
        timezone.localdate() + timedelta(days=1), time(), timezone.get_current_timezone()
    )
    return [card for card in all_cards if card.due_at < midnight]


def layout(card: ReviewCard) -> str:
    """A new order at every review, so that the word is learnt and not its place."""
    places = list(card.miss.layout)
    random.Random(salted_hmac("review", f"{card.pk} {card.reviews}").digest()).shuffle(places)
    return "".join(places)


def record(card: ReviewCard, right: bool) -> None:
    """A review that is sent twice counts once."""
    memory = _rated(fsrs.Card.from_dict(card.memory), fsrs.Rating.Good if right else fsrs.Rating.Again)
    ReviewCard.objects.filter(pk=card.pk, reviews=card.reviews).update(
        memory=memory.to_dict(), due_at=memory.due, reviews=card.reviews + 1
    )
    card.refresh_from_db(fields=["memory", "due_at", "reviews"])


def _rated(memory: fsrs.Card, rating: fsrs.Rating) -> fsrs.Card:
    return _scheduler.review_card(memory, rating, timezone.now().astimezone(UTC))[0]
