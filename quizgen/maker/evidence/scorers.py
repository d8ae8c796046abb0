"""Turns evidence into probabilities, by the weights that recipes/weights/fit.py fits."""

import json
from functools import cache
from operator import itemgetter
from pathlib import Path
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizgen.maker.evidence.features import FeatureRow

FILE = Path(__file__).with_name("weights.json")


class Scorer:
    """A small network of one hidden layer, whose output is a calibrated probability."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self._values = itemgetter(*stored["features"])
        self._pack = Struct(f"{len(stored['features'])}d").pack  # far quicker than `np.array` on tuples
        self._hidden, self._hidden_bias = np.array(stored["hidden"]), np.array(stored["hidden_bias"])
        self._output, self._bias = np.array(stored["output"]), stored["bias"]
        self._same_synset: list[float] = stored["same_synset"]  # added where WordNet says no, and yes

    def logits(self, rows: list[FeatureRow]) -> NDArray[np.float64]:
        values = np.frombuffer(b"".join([self._pack(*self._values(row)) for row in rows]))
        values = values.reshape(-1, len(self._hidden))
        return np.maximum(values @ self._hidden + self._hidden_bias, 0) @ self._output + self._bias

    def __call__(self, rows: list[FeatureRow]) -> NDArray[np.float64]:
        votes = self._same_synset
        wordnet = [votes[int(row["same synset"])] if votes and "same synset" in row else 0 for row in rows]
        return 0.5 + 0.5 * np.tanh((self.logits(rows) + wordnet) / 2)


def with_verdicts(rows: list[FeatureRow], **scorers: Scorer) -> list[FeatureRow]:
    """The evidence with what other scorers make of it, since some were fitted on more labels than others."""
    verdicts = {name: one.logits(rows).tolist() for name, one in scorers.items()}
    return [row | {name: found[n] for name, found in verdicts.items()} for n, row in enumerate(rows)]


@cache
def scorer(name: str) -> Scorer:
    """For a pair: `synonym`, `near` (one in some sentences) or `defensible` (as a wrong option).

    For a key in its sentence, by the sentence's origin: `example` or `passage`.
    For an example sentence itself: `plain`.
    For a distractor: `promising` and `suspect` at a glance, then `tempting` and `faulty` in full.
    """
    return Scorer(json.loads(FILE.read_text("utf-8"))[name])
