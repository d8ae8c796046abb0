"""A learner's day: which word comes next, and what an answer changes."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from itertools import chain, islice

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.questions.models import Question
from quizgen.study import schedule, sources, words
from quizgen.study.asking import Asker
from quizgen.study.limits import Limits
from quizgen.study.models import Card, CardQuerySet, Plan, Turn, columns
from quizgen.study.words import Word

# While words are due, every third question is on a new one, unless more than two days' worth are due.
NEW_EVERY = 3
BACKLOG_DAYS = 2
# A missed word comes back after this many others, until it is right or has had this many tries in the day.
GAP = 4
TRIES = 3
# Of each sort, before the search for a question gives up.
WORDS_TRIED = 60
ITEMS_KEPT = 5
# A word that no dictionary has is put off for this long once its list is gone.
SOURCELESS_DAYS = 90

Candidate = tuple[Word, Card | None]


class Day:
    def __init__(self, learner: User) -> None:
        self.learner, self.date = learner, timezone.localdate()
        self.plan, self.limits = sources.plan_of(learner), Limits(learner)

    @cached_property
    def answers(self) -> list[tuple[str, bool, bool]]:
        """Today's, each as its word's name, whether it was right and whether the word was new."""
        return list(self.learner.turns.filter(day=self.date).values_list("name", "is_right", "is_new"))

    @property
    def done(self) -> int:
        return len(self.answers)

    @property
    def right(self) -> int:
        return sum(right for _, right, _ in self.answers)

    @property
    def new(self) -> int:
        return sum(new for _, _, new in self.answers)

    @property
    def is_goal_met(self) -> bool:
        return self.done >= self.plan.goal

    @property
    def percent(self) -> int:
        return min(100 * self.done // self.plan.goal, 100)

    @property
    def cards(self) -> CardQuerySet:
        """Those that may be asked now."""
        return (
            Card.objects.filter(learner=self.learner)
            .exclude(entry__in=self.limits.entries)
            .exclude(word__in=self.limits.spellings)
        )

    @cached_property
    def due(self) -> int:
        return self.cards.due().count()

    def go_on(self) -> None:
        Plan.objects.update_or_create(learner=self.learner, defaults={"going_on": self.date})

    def turn(self) -> Turn | None:
        """The question that waits, or else a new one. None at the end of the day."""
        waiting = self.learner.turns.filter(day=None)
        if turn := waiting.first():
            if self.stands(turn):
                return turn
            waiting.filter(pk=turn.pk).delete()
        if self.is_goal_met and self.plan.going_on != self.date:
            return None
        position, turn = self.plan.position, self._next()
        if self.plan.position != position:
            Plan.objects.filter(pk=self.plan.pk, position=position).update(position=self.plan.position)
        if not turn:
            return None
        try:
            with transaction.atomic():
                turn.save()
        except IntegrityError:
            return waiting.first() or self.turn()
        stale = self.learner.turns.order_by("-pk").values_list("pk", flat=True)[ITEMS_KEPT : 2 * ITEMS_KEPT]
        Turn.objects.filter(pk__in=list(stale)).update(data=None)
        return turn

    def stands(self, turn: Turn) -> bool:
        """An exam may have opened since it was dealt, or its teacher may have thought again."""
        if turn.version and turn.version.question.status != Question.Status.APPROVED:
            return False
        return self.limits.allows(turn.item) and not self.limits.hides_turn(turn)

    def _next(self) -> Turn | None:
        asker = Asker(self.limits)
        for word, card in self._candidates():
            field = card.field if card else self.plan.field
            field = field if field and field.for_teachers else None
            if offer := asker.ask(word, card, field):
                return Turn(
                    learner=self.learner,
                    kind=offer.item.kind,
                    fingerprint=words.fingerprint(offer.item),
                    context=words.context(offer.item),
                    data=offer.item.to_json(),
                    accepted=offer.accepted,
                    version=offer.version,
                    field=field,
                    is_new=not card,
                    **columns(word) | ({"name": card.name} if card else {}),
                )
            if card:
                # It has no question today, and must not stay among the words that wait.
                later = timezone.now() + timedelta(days=1 if card.entry else SOURCELESS_DAYS)
                self.cards.due().filter(pk=card.pk).update(due_at=later)
        return None

    def _candidates(self) -> Iterator[Candidate]:
        names = [name for name, _, _ in self.answers]
        tries, latest = Counter(names), {name: right for name, right, _ in self.answers}
        missed = [name for name, right in latest.items() if not right and tries[name] < TRIES]
        rested = set(missed) - set(names[-GAP:])
        due = _of(self.cards.due().order_by("due_at", "pk"))
        new = islice(self._new_words(), WORDS_TRIED)
        wants_new = self.done % NEW_EVERY == NEW_EVERY - 1 and self.due <= BACKLOG_DAYS * self.plan.goal
        longest_ago = self.cards.order_by(F("asked_at").asc(nulls_first=True), "pk")
        return chain(
            _of(longest_ago.filter(name__in=rested)),
            *((new, due) if wants_new else (due, new)),
            _of(longest_ago.filter(name__in=missed)),
            _of(longest_ago) if self.plan.going_on == self.date else (),
        )

    def _new_words(self) -> Iterator[Candidate]:
        source, start = sources.words_of(self.plan), self.plan.position
        met = set(self.learner.cards.values_list("name", flat=True)) if source else set()
        for place in range(start, start + len(source)):
            word = source[place % len(source)]
            if word.name not in met and not self.limits.hides_word(word):
                self.plan.position = place % len(source)
                yield word, None


def _of(cards: CardQuerySet) -> Iterator[Candidate]:
    yield from ((card.studied, card) for card in cards[:WORDS_TRIED])


@transaction.atomic
def answer(turn: Turn, option: int | None) -> None:
    """Only the first answer to a turn counts, and only a word's first of the day moves its schedule."""
    now, right = timezone.now(), option is not None and bool(turn.accepted >> option & 1)
    waiting = Turn.objects.filter(pk=turn.pk, day=None)
    if not waiting.update(option=option, is_right=right, received_at=now, day=timezone.localdate()):
        return
    defaults = {**columns(turn.studied), "field": turn.field, "memory": schedule.fresh(), "due_at": now}
    card = Card.objects.select_for_update().get_or_create(defaults, learner=turn.learner, name=turn.name)[0]
    today = timezone.localdate()
    if (
        not card.asked_at
        or timezone.localdate(card.asked_at) < today
        or timezone.localdate(card.due_at) <= today
    ):
        schedule.rate(card, right)
    card.reviews, card.asked_at = card.reviews + 1, now
    card.save()
