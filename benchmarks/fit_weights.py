"""Fit the question maker's weights on benchmarks/labels: python -m benchmarks.fit_weights

The pairs are model-labelled. They only set weights: the maker never looks a pair up in them. A fifth of the
targets (`is_held_out`) have no label, so questions on those show how the weights do on words they never saw.
"""

import csv
import hashlib
import json
import warnings
from collections.abc import Iterator
from dataclasses import replace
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
from lexicon.sudachi import analyse
from lexicon.words import Entry
from quizgen.questions.maker import sentence, weights
from quizgen.questions.maker.evidence import Features
from quizgen.questions.maker.inflection import citation_slot
from quizgen.questions.maker.key import Key
from quizgen.questions.maker.maker import Maker

LABELS = Path(__file__).with_name("labels")
NETWORKS, UNITS, DECAY = 3, 12, 1.5


def is_held_out(target: Entry) -> bool:
    return target.id // 10 % 5 == 0


def fingerprint(text: str) -> str:
    """Names an example sentence without copying it."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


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
                batch_size=min(400, len(labels) // 20),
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


def fit(name: str, examples: list[tuple[Features, bool, Entry]]) -> dict[str, Any]:
    """Calibrated, and WordNet's vote weighed, on predictions for targets that were left out of the fit."""
    rows, labels, targets = zip(*examples, strict=True)
    groups = [target.id for target in targets]
    features = [feature for feature in rows[0] if feature != "same synset"]
    values, truth = np.array([[row[f] for f in features] for row in rows], float), np.array(labels)
    unseen = np.zeros(len(rows))
    for train, test in GroupKFold(4).split(values, groups=groups):
        unseen[test] = logits(network(values[train], truth[train]), values[test])
    line = LogisticRegression(C=100).fit(unseen[:, None], truth)
    slope, shift = float(line.coef_[0, 0]), float(line.intercept_[0])
    unseen = unseen * slope + shift
    synset = np.array([row.get("same synset", False) for row in rows], bool)
    offsets = np.linspace(-1, 1, 41)
    votes = [
        min(offsets, key=lambda o: abs(expit(unseen[part] + o).mean() - truth[part].mean()))
        for part in (~synset, synset)
        if synset.any()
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


class Labelled:
    """The labels, with the words and sentences that they name."""

    def __init__(self, maker: Maker) -> None:
        self.entries = {str(e.id): e for e in maker.lexicon.entries if maker.witnesses.chosen.knows(e)}
        self._lexicon = maker.lexicon

    def _example(self, owner: Entry, name: str) -> sentence.Sentence | None:
        for text, translation in self._lexicon.examples(owner.key):
            if fingerprint(text) == name:
                return sentence.in_text(owner, analyse(text), self._lexicon, translation)
        return None

    def read(self, name: str) -> Iterator[tuple[str, list[Entry], sentence.Sentence | None]]:
        """Each row's label, its words, and its sentence, which is an example of the first word."""
        with (LABELS / name).open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                words = [self.entries.get(value) for column, value in row.items() if column.endswith("_id")]
                named = row.get("sentence")
                found = self._example(words[0], named) if all(words) and named else None
                if all(words) and (found or not named):
                    yield row["label"], words, found


def main() -> None:
    maker = starter_maker(with_wordnet=True)
    witnesses, labelled = maker.witnesses, Labelled(maker)
    fitted = {}

    # A key is always a word that a dictionary links to the target, and a distractor never is.
    pairs = [(witnesses.pair(*words), int(label), *words) for label, words, _ in labelled.read("pairs.tsv")]
    linked = [pair for pair in pairs if pair[3] in witnesses.candidates.linked(pair[2])]
    unlinked = [pair for pair in pairs if pair[3] not in witnesses.candidates.linked(pair[2])]
    for name, least, part in (
        ("synonym", 3, linked),
        ("near", 2, linked),
        ("defensible", 1, unlinked + linked[::4]),
    ):
        fitted[name] = fit(name, [(features, label >= least, target) for features, label, target, _ in part])

    verdicts = weights.Scorer(fitted["synonym"]), weights.Scorer(fitted["near"])
    examples, passages = [], []
    for label, (target, key), found in labelled.read("sentences.tsv"):
        pair = weights.with_verdicts(witnesses.pair(target, key), *verdicts)
        for rows, stem in ((examples, found), (passages, replace(found, translation=""))):
            rows.append((pair | witnesses.in_sentence(target, key, stem), label == "2", target))
    fitted["example"], fitted["passage"] = fit("example", examples), fit("passage", passages)

    wrong = []
    for label, (target, key, option), found in labelled.read("distractors.tsv"):
        place = Key(key, found, found.slot if found else citation_slot(target, key), 0)
        wrong.append((maker.distractors.appeal(target, place, [option])[0], label in ("1", "2"), target))
    fitted["tempting"] = fit("tempting", wrong)

    weights.FILE.write_text(json.dumps(fitted, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
