"""Training that starts from a base model, learns the text's words and senses, and keeps the rest."""

from collections.abc import Sequence

import numpy as np

from embeddings.store import Matrix, Vectors, unit_rows

# A word's vector is half the text's when it occurs this often, and as often again as this share of its
# count in the base.
HALF_TRUSTED_COUNT = 5
BASE_WEIGHT = 0.1
RIDGE = 1.0


def start(words: Sequence[str], counted: tuple[Matrix, Matrix], base: Vectors) -> tuple[Matrix, Matrix]:
    """The base's vector for each word that it has. The other words, and the contexts, are mapped in."""
    own, contexts = counted
    shared = [row for row, word in enumerate(words) if word in base]
    known = base.unit(words[row] for row in shared)
    mapped = unit_rows(own @ _fit(own[shared], known))
    mapped[shared] = known
    return mapped, unit_rows(contexts @ _fit(known, own[shared]).T)


def merge(learnt: Vectors, base: Vectors) -> Vectors:
    """All the words of both. Training forgets, so a word moves only as far as the text's evidence goes."""
    shared = [row for row, word in enumerate(learnt.words) if word in base]
    rows = [base.index[learnt.words[row]] for row in shared]
    new = [row for row, word in enumerate(learnt.words) if word not in base]
    matrix, counts = unit_rows(base.matrix), base.counts.copy()
    own, seen = unit_rows(learnt.matrix), learnt.counts[shared]
    own = unit_rows(own - own.mean(axis=0))
    share = np.c_[seen / (seen + HALF_TRUSTED_COUNT + BASE_WEIGHT * counts[rows])]
    matrix[rows] = unit_rows((1 - share) * matrix[rows] + share * own[shared])
    counts[rows] += seen
    words = [*base.words, *(learnt.words[row] for row in new)]
    matrix, counts = np.vstack([matrix, own[new]]), np.append(counts, learnt.counts[new])
    order = np.argsort(-counts, kind="stable")
    return Vectors([words[row] for row in order], matrix[order], counts[order], learnt.recipe)


def _fit(source: Matrix, target: Matrix) -> Matrix:
    """The linear map from one to the other, by least squares."""
    ridge = RIDGE * np.eye(source.shape[1], dtype=np.float32)
    return np.linalg.solve(source.T @ source + ridge, source.T @ target)
