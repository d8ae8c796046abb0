"""Moving words toward those that dictionaries describe alike, and away from their opposites.

A word's new vector has two parts. The first is its learnt vector, pulled toward its dictionary neighbours.
The second owes nothing to the text: random vectors, averaged over those neighbours until they agree.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np
import scipy

from common.progress import Progress
from embeddings.concepts.dictionary import ConceptDictionary, follow
from embeddings.refinement.thesaurus import Thesaurus, opposition
from embeddings.store import BLOCK, Matrix, Vectors, unit_rows
from lexicon.script import kanji_in

KIND_WEIGHTS = {
    "gloss": 1.0,
    "stem": 1.0,
    "entry": 0.5,
    "group": 1.2,
    "kanji": 0.5,
    "concept": 0.9,
    "parent": 0.6,
    "ancestor": 0.4,
    "cluster": 0.3,
    "pair": 0.3,
    "opposite": 1.2,
}
# A feature counts for less the more words have it.
SPECIFICITY = 0.35
DICTIONARY_DIMENSIONS = 256
ROUNDS = 3
# The learnt part's share of a cosine.
LEARNT_SHARE = 0.4
HALF_TRUSTED_COUNT = 30
# How far a concept dictionary moves a word that is refined already.
CONCEPT_PULL = 0.3

Weighted = Iterator[tuple[str, float]]


def retrofit(
    vectors: Vectors, thesaurus: Thesaurus, concepts: ConceptDictionary | None, fill: bool, progress: Progress
) -> Vectors:
    """Common words that the model lacks serve as go-betweens. With `fill` they join it, as estimated."""
    in_concepts = {} if concepts is None else concepts.concepts_of
    own = [row for row, word in enumerate(vectors.words) if word in thesaurus.features or word in in_concepts]
    missing = _missing(vectors, thesaurus, concepts)
    progress.phase("Retrofitting", ROUNDS + 2)
    table = _feature_table([*(vectors.words[row] for row in own), *missing], thesaurus, concepts)
    progress.advance()

    def neighbours_mean(matrix: Matrix) -> Matrix:
        progress.advance()
        return unit_rows(table @ (table.T @ matrix))

    trust = np.float32(vectors.counts[own] / (vectors.counts[own] + HALF_TRUSTED_COUNT))
    learnt = np.pad(unit_rows(vectors.matrix[own]) * np.c_[trust], ((0, len(missing)), (0, 0)))
    pull = neighbours_mean(learnt)
    pulled = np.count_nonzero(pull, axis=1) > 0
    pull[pulled] -= pull.sum(axis=0) / len(pull)
    learnt = unit_rows(learnt + unit_rows(pull))
    described = np.random.default_rng(0).standard_normal((len(learnt), DICTIONARY_DIMENSIONS), np.float32)
    for _ in range(ROUNDS):
        described = neighbours_mean(described)

    added = np.flatnonzero(pulled[len(own) :] & fill)
    matrix = np.zeros((len(vectors) + len(added), vectors.dimensions + DICTIONARY_DIMENSIONS), np.float16)
    for start in range(0, len(vectors), BLOCK):
        block = unit_rows(vectors.matrix[start : start + BLOCK])
        matrix[start : start + len(block), : vectors.dimensions] = block
    rows, sources = [*own, *range(len(vectors), len(matrix))], [*range(len(own)), *(added + len(own))]
    matrix[rows, : vectors.dimensions] = learnt[sources] * LEARNT_SHARE**0.5
    matrix[rows, vectors.dimensions :] = described[sources] * (1 - LEARNT_SHARE) ** 0.5
    words = [*vectors.words, *(missing[number] for number in added)]
    return Vectors(words, matrix, np.pad(vectors.counts, (0, len(added))))


def _missing(vectors: Vectors, thesaurus: Thesaurus, concepts: ConceptDictionary | None) -> list[str]:
    wanted = (thesaurus.common, thesaurus.expressive, {} if concepts is None else concepts.concepts_of)
    return [
        word for word in thesaurus.features if word not in vectors and any(word in some for some in wanted)
    ]


def inherit(
    vectors: Vectors,
    base: Vectors,
    thesaurus: Thesaurus,
    concepts: ConceptDictionary | None,
    fill: bool,
    progress: Progress,
) -> Vectors:
    """For vectors that were trained on from `base.raw`: what retrofitting gave the base, they keep.

    A word of the base moves as its raw vector has. A new word takes after its dictionary neighbours there,
    and so, with `fill`, does a common word that both lack.
    """
    progress.phase("Retrofitting", 2)
    size, new = vectors.dimensions, [word for word in vectors.words if word not in base]
    new += [word for word in _missing(vectors, thesaurus, concepts) if word not in base] if fill else []
    matrix = np.pad(unit_rows(base.matrix), ((0, len(new)), (0, 0)))
    words = [*base.words, *new]
    counts = np.array([vectors.count(word) for word in words])
    trust = np.c_[counts / (counts + HALF_TRUSTED_COUNT)].astype(np.float32)
    moves = np.zeros((len(words), size), np.float32)
    moves[counts > 0] = vectors.unit(compress(words, counts))
    moves[[base.index[word] for word in base.raw.words]] -= unit_rows(base.raw.matrix)

    described = [row for row, word in enumerate(words) if word in thesaurus.features]
    table, old = (
        _feature_table([words[row] for row in described], thesaurus, concepts),
        bisect(described, len(base) - 1),
    )
    progress.advance()
    pull = table[old:] @ (table[:old].T @ matrix[described[:old]])
    matrix[described[old:], :size] = unit_rows(pull[:, :size]) * LEARNT_SHARE**0.5
    matrix[described[old:], size:] = unit_rows(pull[:, size:]) * (1 - LEARNT_SHARE) ** 0.5

    is_pulled = np.c_[matrix[:, size:].any(axis=1)]
    moves *= np.where(is_pulled, trust, 1)
    lengths = np.where(is_pulled, np.linalg.norm(matrix[:, :size], axis=1, keepdims=True), 1)
    matrix[:, :size] = unit_rows(unit_rows(matrix[:, :size]) + moves) * lengths
    # The starter was refined with WordNet, and a second pull by it lowers the scores.
    if concepts is not None and not concepts.is_wordnet:
        _pull_by_concepts(matrix, words, concepts)
    progress.advance()
    order = np.argsort(-counts, kind="stable")
    order = order[np.count_nonzero(matrix, axis=1)[order] > 0]
    return Vectors([words[row] for row in order], matrix.astype(np.float16)[order], counts[order])


def _pull_by_concepts(matrix: Matrix, words: Sequence[str], concepts: ConceptDictionary) -> None:
    """The base was refined without this dictionary."""
    rows = [row for row, word in enumerate(words) if word in concepts.concepts_of]
    table = _feature_table([words[row] for row in rows], Thesaurus({}, set(), set()), concepts)
    pull = unit_rows(table @ (table.T @ matrix[rows]))
    matrix[rows] = unit_rows(matrix[rows] + CONCEPT_PULL * pull)


def _feature_table(words: Sequence[str], thesaurus: Thesaurus, concepts: ConceptDictionary | None) -> Any:
    """A unit row for each word, a column for each feature that two words have."""
    columns: dict[str, int] = {}
    places, weights, ends = [], [], [0]
    for word in words:
        for feature, weight in _features(word, thesaurus, concepts):
            places.append(columns.setdefault(feature, len(columns)))
            weights.append(weight * KIND_WEIGHTS[feature.partition(":")[0]])
        ends.append(len(places))
    table = scipy.sparse.csr_array((weights, places, ends), (len(words), len(columns)), np.float32)
    sizes = np.bincount(table.indices, minlength=len(columns))
    table = table[:, np.flatnonzero(sizes > 1)] * np.float32(sizes[sizes > 1] ** -SPECIFICITY)
    lengths = np.sqrt((table * table).sum(axis=1)).clip(1e-9)
    return (table * np.c_[1 / lengths]).tocsr()


def _features(word: str, thesaurus: Thesaurus, concepts: ConceptDictionary | None) -> Weighted:
    yield from thesaurus.features.get(word, {}).items()
    yield from ((f"kanji:{kanji}", 1) for kanji in sorted(kanji_in(word)))
    if concepts is None or not (senses := concepts.synsets(word)):
        return
    weight = len(senses) ** -0.25
    parents = senses | follow(concepts.parents_of, senses)
    ancestors = parents | follow(concepts.parents_of, parents)
    cluster = follow(concepts.similar_to, senses)
    for kind, related in (
        ("concept", senses),
        ("parent", parents),
        ("ancestor", ancestors | follow(concepts.parents_of, ancestors)),
        ("cluster", cluster and cluster | senses),
    ):
        yield from ((f"{kind}:{concept}", weight) for concept in sorted(related))
    for other in concepts.paired_with.get(word, ()):
        yield f"pair:{min(word, other)} {max(word, other)}", 1
    # WordNet gives opposites only for the head of a cluster of adjectives.
    heads = follow(concepts.similar_to, (sense for sense in senses if sense not in concepts.opposites_of))
    for concept in sorted(senses | heads):
        for other in concepts.opposites_of.get(concept, ()):
            feature, side = opposition(concept, other)
            yield feature, side * weight * (1 if concept in senses else 0.5)
