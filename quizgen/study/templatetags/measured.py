from typing import NamedTuple

from django import template

from lexicon.dictionary.words import LEVELS
from quizgen.items.item import Item
from quizgen.study import words
from quizgen.study.models import Difficulty
from quizgen.study.placement import rasch

# With fewer, the estimate is still mostly the guess that it started from.
ENOUGH_ANSWERS = 30

register = template.Library()


class Measured(NamedTuple):
    difficulty: float  # from 0 to 1, as `Item.difficulty`, with a fifth for each level
    answers: int


@register.filter
def measured(item: Item) -> Measured | None:
    found = Difficulty.objects.filter(pk=words.fingerprint(item), answers__gte=ENOUGH_ANSWERS).first()
    if not found:
        return None
    return Measured(min(max((found.value / rasch.SPACING + 0.5) / len(LEVELS), 0), 1), found.answers)
