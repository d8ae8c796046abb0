"""Turns evidence into probabilities, by the weights that benchmarks/fit_weights.py fits."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from quizgen.questions.maker.evidence import Features

FILE = Path(__file__).with_name("weights.json")


class Scorer:
    """A small network of one hidden layer, whose output is a calibrated probability."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self._names: list[str] = stored["features"]
        self._hidden, self._hidden_bias = np.array(stored["hidden"]), np.array(stored["hidden_bias"])
        self._output, self._bias = np.array(stored["output"]), stored["bias"]
        self._same_synset: list[float] = stored["same_synset"]  # added where WordNet says no, and yes

    def __call__(self, rows: list[Features]) -> NDArray[np.float64]:
        values = np.array([[row[name] for name in self._names] for row in rows]).reshape(-1, len(self._names))
        logits = np.maximum(values @ self._hidden + self._hidden_bias, 0) @ self._output + self._bias
        wordnet = [self._same_synset[int(row["same synset"])] if "same synset" in row else 0 for row in rows]
        return expit(logits + wordnet)


def with_verdicts(pair: Features, synonym: Scorer, near: Scorer) -> Features:
    """The pair's evidence with what it amounts to, since pairs have more labels than sentences do."""
    plain = [{name: value for name, value in pair.items() if name != "same synset"}]
    return pair | {"synonym": float(logit(synonym(plain))[0]), "near": float(logit(near(plain))[0])}


@cache
def scorer(name: str) -> Scorer:
    """For a pair: `synonym`, `near` (one in some sentences) or `defensible` (as a wrong option).

    For a key in its sentence: `example` (which has a translation) or `passage`.
    For a distractor, `tempting`.
    """
    return Scorer(json.loads(FILE.read_text("utf-8"))[name])
