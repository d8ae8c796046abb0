"""When a card is next due, by FSRS."""

from datetime import UTC

import fsrs
from django.utils import timezone

from quizgen.study.models import Card

# A word is known once FSRS expects it to be remembered for this many days.
KNOWN_DAYS = 7

# No steps of a few minutes: only a word's first answer of the day is rated.
_scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=())


def fresh() -> dict:
    return dict(fsrs.Card(card_id=0, due=timezone.now()).to_dict())


def rate(card: Card, right: bool) -> None:
    """fsrs counts whole spans of 24 hours, and study counts days on the school's calendar."""
    now, memory = timezone.localtime(), fsrs.Card.from_dict(card.memory)
    if memory.last_review:
        memory.last_review = now.astimezone(UTC) - (now.date() - timezone.localdate(memory.last_review))
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    memory = _scheduler.review_card(memory, rating, now.astimezone(UTC))[0]
    memory.due = (now + (memory.due - now)).astimezone(UTC)
    card.memory, card.due_at = memory.to_dict(), memory.due
    card.is_known = right and (memory.stability or 0) >= KNOWN_DAYS
