"""Rounding for people, who expect 62.5 to become 63. Python's `round` and `format` make it 62."""

from decimal import ROUND_HALF_UP, Decimal


def half_up(value: float | Decimal, places: int = 0) -> Decimal:
    return Decimal(str(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def percent(share: float, places: int = 0) -> Decimal:
    return half_up(Decimal(str(share)) * 100, places)
