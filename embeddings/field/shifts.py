"""The words of a field whose neighbours differ most from those that a general model gives them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from embeddings.store import Vectors
from lexicon.script import JAPANESE

COMPARED, SHOWN = 10, 4
# A rare word's neighbours differ by chance.
LEAST_COUNT = 50
COMMON_WORDS = 20_000


@dataclass
class Shift:
    word: str
    here: list[str]
    there: list[str]


def greatest(words: Sequence[str], vectors: Vectors, general: Vectors, limit: int) -> list[Shift]:
    """By how much farther a word's new neighbours lie, in the general model, than its old ones."""
    common = [word for word in general.words[:COMMON_WORDS] if word in vectors and JAPANESE.match(word)]
    known = {*common}
    asked = [word for word in words if word in known and general.count(word) >= LEAST_COUNT]
    if not asked or len(common) <= COMPARED:
        return []
    here, there = (model.unit(asked) @ model.unit(common).T for model in (vectors, general))
    new, old = (np.argsort(-cosines)[:, 1 : COMPARED + 1] for cosines in (here, there))
    distance = (np.take_along_axis(there, old, 1) - np.take_along_axis(there, new, 1)).mean(axis=1)
    return [
        Shift(asked[row], *([common[place] for place in places[row, :SHOWN]] for places in (new, old)))
        for row in np.argsort(-distance)[:limit]
        if distance[row] > 0
    ]
