"""The daily review of the words that a learner missed, scheduled by FSRS."""

import random
from datetime import UTC, datetime, time, timedelta

import fsrs
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quizgen.accounts.models import User
from quizgen.classroom import subjects
from quizgen.classroom.attempts import secrecy
from quizgen.classroom.models import Answer, Attempt
from quizgen.study.models import ReviewCard

# No steps of a few minutes: a word comes up at most once a day.
_scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=())


def _is_miss(answer: Answer) -> bool:
    return not answer.is_right and not answer.question.void


def collect_misses(learner: User, keys: secrecy.Keys | None = None) -> None:
    """Only from attempts that are marked, or a change in the review would tell which answers were wrong."""
    keys = keys or secrecy.Keys(learner)
    fresh = [
        attempt for attempt in learner.attempts.filter(misses_collected=False) if keys.is_marked(attempt)
    ]
    if not fresh:
        return
    answers = Answer.objects.filter(attempt__in=fresh).select_related("question__version").order_by("pk")
    misses = {answer.question.item.target: answer for answer in answers if _is_miss(answer)}
    known = {card.word: card for card in learner.cards.all()}
    now = timezone.now()
    cards = []
    for word, miss in misses.items():
        old = known.get(word)
        if old is None:
            memory = fsrs.Card(card_id=miss.pk, due=now)
        elif old.miss_id is None or old.miss_id < miss.pk:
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


def cards(learner: User, keys: secrecy.Keys | None = None) -> list[ReviewCard]:
    """The learner's words, soonest first. A word stays while any miss of it stands and may be shown."""
    keys = keys or secrecy.Keys(learner)
    _replace_deleted_misses(learner)
    collect_misses(learner, keys)

    def may_ask(miss: Answer | None) -> bool:
        return miss is not None and _is_miss(miss) and keys.is_marked(miss.attempt) and keys.shows_key(miss)

    related = ("miss__attempt", "miss__question__version", "miss__question__quiz")
    found = list(learner.cards.select_related(*related).order_by("due_at", "pk"))
    lapsed = [card for card in found if not may_ask(card.miss)]
    others = {miss.question.item.target: miss for miss in _misses(learner, lapsed) if may_ask(miss)}
    for card in lapsed:
        card.miss = others.get(card.word)
    return [card for card in found if card.miss]


def _misses(learner: User, of_cards: list[ReviewCard]) -> list[Answer]:
    """Oldest first."""
    digests = [subjects.of_word(card.word) for card in of_cards]
    answers = Answer.objects.filter(attempt__learner=learner, question__subjects__digest__in=digests)
    answers = answers.select_related("attempt", "question__version", "question__quiz").order_by("pk")
    return [answer for answer in answers if _is_miss(answer)]


def _replace_deleted_misses(learner: User) -> None:
    orphans = list(learner.cards.filter(miss=None))
    collected = [miss for miss in _misses(learner, orphans) if miss.attempt.misses_collected]
    others = {miss.question.item.target: miss for miss in collected}
    for card in orphans:
        if card.word in others:
            learner.cards.filter(pk=card.pk).update(miss=others[card.word])
        else:
            card.delete()


def due_today(all_cards: list[ReviewCard]) -> list[ReviewCard]:
    midnight = datetime.combine(
        timezone.localdate() + timedelta(days=1), time(), timezone.get_current_timezone()
    )
    return [card for card in all_cards if card.due_at < midnight]


def layout(card: ReviewCard) -> str:
    """A new order at every review, so that the word is learnt and not its place."""
    places = list(card.asked.layout)
    random.Random(salted_hmac("review", f"{card.pk} {card.reviews}").digest()).shuffle(places)
    return "".join(places)


@transaction.atomic
def record(card: ReviewCard, choice: int | None) -> None:
    """A review that is sent twice counts once."""
    question = card.asked.question
    right = question.accepts(choice)
    memory = _rated(fsrs.Card.from_dict(card.memory), fsrs.Rating.Good if right else fsrs.Rating.Again)
    if ReviewCard.objects.filter(pk=card.pk, reviews=card.reviews).update(
        memory=memory.to_dict(), due_at=memory.due, reviews=card.reviews + 1
    ):
        card.learner.review_answers.create(
            word=card.word, version=question.version, option=choice, is_right=right
        )
    card.refresh_from_db(fields=["memory", "due_at", "reviews"])


def _rated(memory: fsrs.Card, rating: fsrs.Rating) -> fsrs.Card:
    """fsrs counts whole spans of 24 hours, and the review counts days on the school's calendar."""
    now = timezone.localtime()
    if memory.last_review:
        memory.last_review = now.astimezone(UTC) - (now.date() - timezone.localdate(memory.last_review))
    memory = _scheduler.review_card(memory, rating, now.astimezone(UTC))[0]
    memory.due = (now + (memory.due - now)).astimezone(UTC)
    return memory
