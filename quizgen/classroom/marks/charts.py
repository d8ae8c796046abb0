"""The bars of the score distribution."""

import math
from dataclasses import dataclass

MAX_BARS = 11


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    share: float  # of the tallest bar


def distribution(scores: list[int], out_of: int) -> list[Bar]:
    """Bands of equal width, counted down from full marks."""
    width = math.ceil((out_of + 1) / MAX_BARS)
    bands = [(max(top - width + 1, 0), top) for top in range(out_of, -1, -width)][::-1]
    counts = [sum(low <= score <= top for score in scores) for low, top in bands]
    return [
        Bar(str(top) if low == top else f"{low}–{top}", count, count / (max(counts) or 1))
        for (low, top), count in zip(bands, counts, strict=True)
    ]
