"""Fits one of the question maker's small networks, and measures it on targets left out of the fit."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier
from sklearn.utils.parallel import Parallel, delayed

from quizgen.maker.evidence.features import FeatureRow

NETWORKS, DECAY = 4, 1.5
Network = tuple[np.ndarray, np.ndarray, np.ndarray, float]


class Row(NamedTuple):
    features: FeatureRow
    label: str
    target: int


class Fit(NamedTuple):
    stored: dict[str, Any]
    # Each row's logit from a network that never saw its target: what a later network may be fitted on.
    unseen: list[float]


def network(values: np.ndarray, labels: np.ndarray, units: int) -> Network:
    """The mean of a few small networks, as one, on unscaled features."""
    mean, spread = values.mean(axis=0), values.std(axis=0).clip(0.05)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            MLPClassifier(
                (units,),
                alpha=DECAY,
                max_iter=25,
                learning_rate_init=0.05 / units,
                batch_size=min(400, len(labels) // 20),
                random_state=seed,
            ).fit(((values - mean) / spread).astype(np.float32), labels)
            for seed in range(NETWORKS)
        ]
    hidden = np.hstack([one.coefs_[0] for one in fitted], dtype=float) / spread[:, None]
    hidden_bias = np.concatenate([one.intercepts_[0] for one in fitted]) - mean @ hidden
    output = np.concatenate([one.coefs_[1][:, 0] for one in fitted], dtype=float) / NETWORKS
    return hidden, hidden_bias, output, float(np.mean([one.intercepts_[1] for one in fitted]))


def logits(net: Network, values: np.ndarray) -> np.ndarray:
    return np.maximum(values @ net[0] + net[1], 0) @ net[2] + net[3]


def fit(name: str, rows: list[Row], positive: str, names: list[str] | None = None, units: int = 12) -> Fit:
    """The chance of a label in `positive`. Unseen targets calibrate it and weigh WordNet's vote."""
    names = names or list(rows[0].features)
    features = [feature for feature in names if feature != "same synset"]
    values = np.array([[row.features[f] for f in features] for row in rows], float)
    truth, unseen = np.array([row.label in positive for row in rows]), np.zeros(len(rows))
    folds = list(GroupKFold(5).split(values, groups=[row.target for row in rows]))
    parts = [slice(None), *(train for train, _ in folds)]
    whole, *partial = Parallel(-1)(delayed(network)(values[part], truth[part], units) for part in parts)
    for net, (_, test) in zip(partial, folds, strict=True):
        unseen[test] = logits(net, values[test])
    line = LogisticRegression(C=100).fit(unseen[:, None], truth)
    slope, shift = float(line.coef_[0, 0]), float(line.intercept_[0])
    unseen = unseen * slope + shift
    synset = np.array([features != names and row.features["same synset"] for row in rows], bool)
    votes = [
        min(np.linspace(-1, 1, 41), key=lambda o: abs(expit(unseen[part] + o).mean() - truth[part].mean()))
        for part in (~synset, synset)
        if synset.any()
    ]
    chance = expit(unseen)
    bins = [(low, (chance >= low) & (chance < low + 0.1)) for low in np.arange(0, 1, 0.1)]
    print(f"{name}: {len(rows)} labels, AUC {roc_auc_score(truth, chance):.3f}, WordNet {np.round(votes, 2)}")
    print(*(f"  {low:.1f}: {truth[part].mean():.0%} of {part.sum()}" for low, part in bins if part.any()))
    hidden, hidden_bias, output, bias = whole
    stored = {
        "features": features,
        "hidden": hidden.round(4).tolist(),
        "hidden_bias": hidden_bias.round(3).tolist(),
        "output": (output * slope).round(4).tolist(),
        "bias": round(bias * slope + shift, 4),
        "same_synset": np.round(votes, 2).tolist(),
    }
    return Fit(stored, unseen.tolist())
