"""Ohno's Table 3: how near a parent's own vector comes to the one estimated from its children."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from common.errors import UserError
from common.progress import Progress
from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.concepts.weighting import WEIGHTINGS, Occurrences, estimate
from embeddings.store import Matrix, Vectors, unit_rows
from embeddings.trainer import training

CONTROL = "random_children"
MAX_PARENTS = 3000
# A small corpus is read many times: after five epochs its vectors have not spread, and every cosine is 0.998.
TOKENS_TO_READ = 6_000_000
LINE_TOKENS = 5000

# The vectors of those of a parent's children that can stand for it.
Children = Callable[[str], dict[str, Matrix]]


def learn_concepts(texts: Sequence[Sequence[str]], folder: Path, seed: int, progress: Progress) -> Vectors:
    counts = Counter(concept for text in texts for concept in text)
    epochs = min(max(TOKENS_TO_READ // counts.total(), 5), 100)
    settings = training.Settings(
        True, dimensions=200, window=5, min_count=5, epochs=epochs, sample=1e-3, seed=seed
    )
    vocabulary = {concept: count for concept, count in counts.most_common() if count >= settings.min_count}
    if len(vocabulary) < 2:
        raise UserError("The corpus is too small: fewer than two concepts occur five times or more.")
    lines = (
        text[start : start + LINE_TOKENS] for text in texts for start in range(0, len(text), LINE_TOKENS)
    )
    (folder / "concepts.txt").write_text("".join(" ".join(line) + "\n" for line in lines), "utf-8")
    chunks = [(folder / "concepts.txt", counts.total())]
    return training.train(chunks, vocabulary, settings, 1, progress, folder / "checkpoint.npz")


def on_tagged_corpus(
    dictionary: ConceptDictionary, texts: Sequence[Sequence[str]], seed: int, progress: Progress
) -> dict[str, Any]:
    concepts = learn_concepts(texts, progress.workdir, seed, progress)

    def children(parent: str) -> dict[str, Matrix]:
        known = (child for child in dictionary.children_of.get(parent, ()) if child in concepts)
        return {child: concepts.matrix[concepts.index[child]] for child in known}

    occurrences = Counter(concept for text in texts for concept in text)
    return table(dictionary, concepts, children, occurrences, seed, progress) | concepts.recipe


def on_word_model(
    dictionary: ConceptDictionary, words: Vectors, seed: int, progress: Progress
) -> dict[str, Any]:
    """A concept is the mean of its words. A child leaves out the words that it shares with the parent."""
    known = {
        concept: found
        for concept, keys in dictionary.words_of.items()
        if (found := [key for key in keys if words.count(key)])
    }
    matrix = np.array([words.unit(keys).mean(axis=0) for keys in known.values()]).reshape(
        -1, words.dimensions
    )

    def children(parent: str) -> dict[str, Matrix]:
        own = {
            child: [key for key in known.get(child, ()) if key not in known[parent]]
            for child in dictionary.children_of.get(parent, ())
        }
        return {child: words.unit(keys).mean(axis=0) for child, keys in own.items() if keys}

    occurrences = {concept: sum(map(words.count, keys)) for concept, keys in known.items()}
    return table(dictionary, Vectors(list(known), matrix), children, occurrences, seed, progress)


def table(
    dictionary: ConceptDictionary,
    concepts: Vectors,
    children_of: Children,
    occurrences: Occurrences,
    seed: int,
    progress: Progress,
) -> dict[str, Any]:
    """The parent's rank is its place among all concepts by cosine to the estimate, its children left out."""
    random = np.random.default_rng(seed)
    parents = [concept for concept in concepts.words if children_of(concept)]
    if not parents:
        raise UserError(
            "No concept has a vector both for itself and for a child. "
            "Check that the corpus and the dictionary use the same ids, or use a larger corpus or model."
        )
    parents = [parents[number] for number in random.permutation(len(parents))[:MAX_PARENTS]]
    everything = unit_rows(concepts.matrix)
    methods = [*WEIGHTINGS, CONTROL]
    cosines, ranks = np.zeros((2, len(parents), len(methods)))
    progress.phase("Estimating the parents", len(parents))
    for number, parent in enumerate(parents):
        children, row = children_of(parent), concepts.index[parent]
        matrix = np.array(list(children.values()))
        estimates = [
            estimate(matrix, [weight(dictionary, occurrences, child) for child in children])
            for weight in WEIGHTINGS.values()
        ]
        strangers = (row + random.integers(1, len(concepts), size=len(children))) % len(concepts)
        found = unit_rows(np.array([*estimates, concepts.matrix[strangers].sum(axis=0)])) @ everything.T
        found[:-1, [concepts.index[child] for child in children]] = -1
        found[-1, strangers] = -1
        cosines[number], ranks[number] = found[:, row], (found > found[:, [row]]).sum(axis=1) + 1
        progress.advance()
    return {
        "parents": len(parents),
        "concepts": len(concepts),
        "methods": dict(zip(methods, cosines.mean(axis=0).tolist(), strict=True)),
        "median_rank": dict(zip(methods, np.median(ranks, axis=0).tolist(), strict=True)),
        "in_top_10": dict(zip(methods, (ranks <= 10).mean(axis=0).tolist(), strict=True)),
    }
