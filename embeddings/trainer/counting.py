"""Vectors from counting which words come together. They cost about one epoch, and save many.

word2vec comes near to factorising the table of pointwise mutual information (Levy and Goldberg, 2014), so
this factorises it outright, and training carries on from there.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy

from common.progress import Progress
from corpora.corpus_file import Part
from corpora.rules import share
from embeddings.store import Matrix, unit_rows
from embeddings.trainer.training import Settings

CONTEXT_WORDS = 10_000
# Contexts' counts are raised to this power, as in negative sampling.
SMOOTHING = 0.75
# Of a larger text, a sample is counted.
MAX_TOKENS = 10_000_000
OVERSAMPLING = 20


def factorise(
    parts: Sequence[Part], words: Sequence[str], settings: Settings, progress: Progress
) -> tuple[Matrix, Matrix]:
    """A unit row for each of the words (commonest first) as a word, and as a context."""
    table, dimensions = _association(_together(parts, words, settings.window, progress)), settings.dimensions
    # A randomised SVD (Halko and others, 2011), with one power iteration.
    random = np.random.default_rng(settings.seed)
    rows = random.standard_normal((len(words), dimensions + OVERSAMPLING), np.float32)
    for _ in range(2):
        contexts = scipy.linalg.qr(table.T @ rows, mode="economic")[0]
        rows = table @ contexts
        progress.advance(0)
    squares, directions = np.linalg.eigh(rows.T @ rows)
    directions, scales = directions[:, ::-1][:, :dimensions], np.sqrt(squares[::-1][:dimensions].clip(1e-3))
    missing = dimensions - len(scales)
    return (
        np.pad(unit_rows(rows @ directions / scales), ((0, 0), (0, missing))),
        np.pad(unit_rows(contexts @ directions * scales), ((0, len(words) - len(contexts)), (0, missing))),
    )


def _together(parts: Sequence[Part], words: Sequence[str], window: int, progress: Progress) -> Any:
    """How often each word has each common word beside it; nearer ones count for more."""
    tokens = sum(store.count_tokens(articles) for store, articles in parts)
    rows, shape = {word: row for row, word in enumerate(words)}, (len(words), min(len(words), CONTEXT_WORDS))
    total = scipy.sparse.csr_array(shape, dtype=np.float32)
    for store, articles in parts:
        for text, lines in store.numbered(share(articles, 100 * MAX_TOKENS / tokens, 0), rows):
            batch = scipy.sparse.csr_array(shape, dtype=np.float32)
            for distance in range(1, window + 1):
                near = lines[distance:] == lines[:-distance]
                before, after = text[:-distance][near], text[distance:][near]
                word, context = np.append(before, after), np.append(after, before)
                pairs, counts = np.unique((word * shape[1] + context)[context < shape[1]], return_counts=True)
                weights = np.float32(counts * (window + 1 - distance))
                batch += scipy.sparse.csr_array((weights, np.divmod(pairs, shape[1])), shape)
            total += batch
            progress.advance(0)
    return total


def _association(counts: Any) -> Any:
    """Positive pointwise mutual information."""
    contexts = counts.sum(axis=0) ** SMOOTHING
    expected = (
        np.repeat(counts.sum(axis=1), np.diff(counts.indptr)) * (contexts / contexts.sum())[counts.indices]
    )
    counts.data = np.log(counts.data / expected, dtype=np.float32).clip(0)
    counts.eliminate_zeros()
    return counts
