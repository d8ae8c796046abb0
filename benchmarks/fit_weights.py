"""Fit the question maker's weights on benchmarks/labels: python -m benchmarks.fit_weights

The pairs are model-labelled. They only set weights: the maker never looks a pair up in them. A fifth of the
targets (`is_held_out`) have no label, so questions on those show how the weights do on words they never saw.
"""

import csv
import hashlib
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from benchmarks.starter_maker import starter_maker
from lexicon.words import Entry
from quizgen.questions.maker import sentence, weights
from quizgen.questions.maker.evidence import Features

LABELS = Path(__file__).with_name("labels")
NETWORKS, UNITS, DECAY = 3, 12, 1.5


def is_held_out(target: Entry) -> bool:
    return target.id // 10 % 5 == 0


def fingerprint(text: str) -> str:
    """Names an example sentence without copying it."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def read(name: str) -> list[dict[str, str]]:
    with (LABELS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def network(values: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """The mean of a few small networks, as one, on unscaled features."""
    mean, spread = values.mean(axis=0), values.std(axis=0).clip(0.05)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            MLPClassifier(
                (UNITS,),
                alpha=DECAY,
                max_iter=25,
                learning_rate_init=0.004,
                batch_size=400,
                random_state=seed,
            ).fit(((values - mean) / spread).astype(np.float32), labels)
            for seed in range(NETWORKS)
        ]
    hidden = np.hstack([one.coefs_[0] for one in fitted], dtype=float) / spread[:, None]
    hidden_bias = np.concatenate([one.intercepts_[0] for one in fitted]) - mean @ hidden
    output = np.concatenate([one.coefs_[1][:, 0] for one in fitted], dtype=float) / NETWORKS
    return hidden, hidden_bias, output, float(np.mean([one.intercepts_[1] for one in fitted]))


def logits(net: tuple[np.ndarray, np.ndarray, np.ndarray, float], values: np.ndarray) -> np.ndarray:
    return np.maximum(values @ net[0] + net[1], 0) @ net[2] + net[3]


def fit(name: str, rows: list[Features], labels: list[bool], groups: list[int]) -> dict[str, Any]:
    """Calibrated, and WordNet's vote weighed, on predictions for targets that were left out of the fit."""
    features = [feature for feature in rows[0] if feature != "same synset"]
    values, truth = np.array([[row[f] for f in features] for row in rows], float), np.array(labels)
    unseen = np.zeros(len(rows))
    for train, test in GroupKFold(4).split(values, groups=groups):
        unseen[test] = logits(network(values[train], truth[train]), values[test])
    line = LogisticRegression(C=100).fit(unseen[:, None], truth)
    slope, shift = float(line.coef_[0, 0]), float(line.intercept_[0])
    unseen = unseen * slope + shift
    synset = np.array([row["same synset"] for row in rows], bool)
    offsets = np.linspace(-1, 1, 41)
    votes = [
        min(offsets, key=lambda o: abs(expit(unseen[part] + o).mean() - truth[part].mean()))
        for part in (~synset, synset)
    ]
    chance = expit(unseen)
    bins = [(low, (chance >= low) & (chance < low + 0.1)) for low in np.arange(0, 1, 0.1)]
    print(f"{name}: {len(rows)} labels, AUC {roc_auc_score(truth, chance):.3f}, WordNet {np.round(votes, 2)}")
    print(
        "  ",
        "  ".join(f"{low:.1f}: {truth[part].mean():.0%} of {part.sum()}" for low, part in bins if part.any()),
    )
    hidden, hidden_bias, output, bias = network(values, truth)
    stored = {
        "features": features,
        "hidden": hidden.round(4).tolist(),
        "hidden_bias": hidden_bias.round(3).tolist(),
        "output": (output * slope).round(4).tolist(),
        "bias": round(bias * slope + shift, 4),
        "same_synset": np.round(votes, 2).tolist(),
    }
    return stored


def main() -> None:
    maker = starter_maker(with_wordnet=True)
    witnesses = maker.witnesses
    entries = {str(entry.id): entry for entry in maker.lexicon.entries if witnesses.refined.knows(entry)}
    pairs = [
        (entries[row["target_id"]], entries[row["option_id"]], int(row["label"]))
        for row in read("pairs.tsv")
        if row["target_id"] in entries and row["option_id"] in entries
    ]
    rows, groups = (
        [witnesses.pair(target, option) for target, option, _ in pairs],
        [t.id for t, _, _ in pairs],
    )
    # A key is always a word that a dictionary links to the target, and a distractor never is.
    linked = [option in witnesses.candidates.linked(target) for target, option, _ in pairs]
    fitted = {}
    for name, least, as_key in (("synonym", 3, True), ("near", 2, True), ("defensible", 1, False)):
        part = [n for n, pair in enumerate(pairs) if linked[n] == as_key or (not as_key and n % 4 == 0)]
        labels = [pairs[n][2] >= least for n in part]
        fitted[name] = fit(name, [rows[n] for n in part], labels, [groups[n] for n in part])

    synonym, near = weights.Scorer(fitted["synonym"]), weights.Scorer(fitted["near"])
    examples: dict[Entry, dict[str, sentence.Sentence]] = {}
    rows, labels, groups = [], [], []
    for row in read("sentences.tsv"):
        target, option = entries.get(row["target_id"]), entries.get(row["option_id"])
        if target and target not in examples:
            examples[target] = {fingerprint(s.text): s for s in sentence.examples(target, maker.lexicon)}
        if target and option and (found := examples[target].get(row["sentence"])):
            pair = witnesses.pair(target, option)
            rows.append(
                weights.with_verdicts(pair, synonym, near) | witnesses.in_sentence(target, option, found)
            )
            labels.append(row["label"] == "2")
            groups.append(target.id)
    fitted["example"] = fit("example", rows, labels, groups)
    translated = witnesses.translation(target, option, found).keys()
    fitted["passage"] = fit(
        "passage", [{k: v for k, v in r.items() if k not in translated} for r in rows], labels, groups
    )
    weights.FILE.write_text(json.dumps(fitted, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
