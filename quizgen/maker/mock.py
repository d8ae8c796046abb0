"""A level's whole 文字・語彙 section, with the exam's counts."""

from dataclasses import replace

from quizgen.items.item import Item
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order

KINDS = ("reading", "spelling", "formation", "cloze", "synonym", "usage")
COUNTS = {
    "N1": (6, 0, 0, 7, 6, 6),
    "N2": (5, 5, 3, 7, 5, 5),
    "N3": (8, 6, 0, 11, 5, 5),
    "N4": (7, 5, 0, 8, 4, 4),
    "N5": (7, 5, 0, 6, 3, 0),
}


def section(maker: Maker, order: Order) -> list[Item]:
    """Of `order.level`, in the exam's order. No question gives away another."""
    items: list[Item] = []
    for place, (kind, count) in enumerate(zip(KINDS, COUNTS[order.level], strict=True)):
        if count:
            part = replace(
                order, kinds=(kind,), count=count, seed=order.seed + place, class_level=order.level
            )
            items += maker.make(part, items).items
    return items
