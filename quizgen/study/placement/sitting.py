"""A learner's placement, question by question. No key is ever shown, so the pool can be used again."""

import random
from functools import lru_cache

from django.db import transaction
from django.utils import timezone

from lexicon.dictionary.words import LEVELS
from quizgen.maker.maker import Maker
from quizgen.questions import making
from quizgen.study import words
from quizgen.study.asking import Offer
from quizgen.study.limits import Limits
from quizgen.study.models import Difficulty, Placement, PlacementTurn, columns
from quizgen.study.placement import adaptive, rasch
from quizgen.study.placement.rasch import Belief, Estimate, Response


@lru_cache(maxsize=1)
def pool(maker: Maker) -> dict[int, adaptive.Pooled]:
    return {words.fingerprint(one.item): one for one in adaptive.pool(maker)}


def turn(placement: Placement, maker: Maker) -> PlacementTurn | None:
    """The question that waits, or else the next. None if exams and withdrawals leave none."""
    limits, turns = Limits(placement.learner), list(placement.turns.all())
    if turns and not turns[-1].received_at:
        if limits.allows((waiting := turns.pop()).item):
            return waiting
        placement.turns.filter(pk=waiting.pk, received_at=None).delete()
    if len(turns) >= adaptive.LENGTH:
        return None
    previous = placement.learner.placements.exclude(pk=placement.pk).last()
    seen = {one.fingerprint for one in (*turns, *(previous.turns.all() if previous else ()))}
    left = {fingerprint: one for fingerprint, one in pool(maker).items() if fingerprint not in seen}
    rows = Difficulty.objects.filter(pk__in=left).values_list("pk", "value", "variance")
    learnt = {fingerprint: Estimate(value, variance) for fingerprint, value, variance in rows}
    offered = [(one.item, learnt.get(fingerprint, Estimate(one.prior))) for fingerprint, one in left.items()]
    rng = random.Random(making.new_seed())
    for place in adaptive.ranked(_belief(turns), [estimate for _, estimate in offered], rng):
        item, estimate = offered[place]
        if limits.allows(item):
            defaults = {
                **columns(words.of_item(item)),
                "fingerprint": words.fingerprint(item),
                "data": Offer.of(item).shuffled().item.to_json(),
                "difficulty": estimate.value,
                "variance": estimate.variance,
            }
            dealt = placement.turns.get_or_create(number=len(turns) + 1, defaults=defaults)[0]
            return turn(placement, maker) if dealt.received_at else dealt
    return None


def _belief(turns: list[PlacementTurn]) -> Belief:
    return Belief.after([Response(Estimate(one.difficulty, one.variance), one.is_right) for one in turns])


@transaction.atomic
def answer(asked: PlacementTurn, option: int | None) -> None:
    """Only the first answer counts."""
    right = None if option is None else option == asked.item.answer
    waiting = PlacementTurn.objects.filter(pk=asked.pk, received_at=None)
    if (
        waiting.update(is_right=right, received_at=timezone.now(), data=None)
        and asked.number == adaptive.LENGTH
    ):
        _finish(asked.placement)


def _finish(placement: Placement) -> None:
    belief, priors = _belief(list(placement.turns.all())), adaptive.priors(making.lexicon())
    low, high = belief.interval
    placement.ability, placement.finished_at = belief.ability, timezone.now()
    placement.levels = [LEVELS[rasch.grade(ability)] for ability in (low, belief.ability, high)]
    placement.vocabulary = [priors.vocabulary(ability) for ability in (low, belief.ability, high)]
    placement.save()
