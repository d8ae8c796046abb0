"""Moving words toward the words that dictionaries describe alike."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from embeddings.concepts.dictionary import ConceptDictionary, follow
from embeddings.store import Vectors, unit_rows
from embeddings.thesaurus import Thesaurus
from jobs.progress import Progress

KIND_WEIGHTS = {
    "gloss": 1.0,
    "stem": 0.7,
    "entry": 1.0,
    "group": 1.0,
    "concept": 1.0,
    "above": 0.4,
    "pair": 1.0,
}
ROUNDS = 2
PULL = 1.5
SIZE_POWER = 0.7
HALF_TRUSTED_COUNT = 20


def retrofit(
    vectors: Vectors, thesaurus: Thesaurus, concepts: ConceptDictionary | None, fill: bool, progress: Progress
) -> Vectors:
    """With `fill`, common words that the model lacks are added, where their synonyms place them."""
    missing = [key for key, common in thesaurus.commonness.items() if fill and common and key not in vectors]
    words, counts = [*vectors.words, *missing], np.pad(vectors.counts, (0, len(missing)))
    progress.phase("Retrofitting", ROUNDS)
    table = feature_table(words, thesaurus, concepts)
    trust = (counts / (counts + HALF_TRUSTED_COUNT)).astype(np.float32)[:, None]
    own = np.pad(unit_rows(vectors.matrix), ((0, len(missing)), (0, 0)))
    matrix = own
    for _ in range(ROUNDS):
        matrix = unit_rows(own * trust + PULL * unit_rows(table @ (table.T @ matrix)))
        progress.advance()
    kept = np.flatnonzero(matrix.any(axis=1) | (counts > 0))
    return Vectors([words[row] for row in kept], matrix[kept], counts[kept])


def feature_table(words: Sequence[str], thesaurus: Thesaurus, concepts: ConceptDictionary | None) -> Any:
    columns: dict[str, int] = {}
    rows, places, weights = [], [], []
    for row, word in enumerate(words):
        for feature, weight in (
            *thesaurus.features.get(word, {}).items(),
            *_concept_features(word, concepts),
        ):
            rows.append(row)
            places.append(columns.setdefault(feature, len(columns)))
            weights.append(weight * KIND_WEIGHTS[feature.partition(":")[0]])
    table = sparse.csr_array((weights, (rows, places)), (len(words), len(columns)), np.float32)
    sizes = np.bincount(table.indices, minlength=len(columns))
    return table @ sparse.diags_array(((sizes > 1) / sizes ** (SIZE_POWER / 2)).astype(np.float32))


def _concept_features(word: str, concepts: ConceptDictionary | None) -> Iterator[tuple[str, float]]:
    if concepts is None:
        return
    senses = concepts.synsets(word)
    for concept in senses:
        yield f"concept:{concept}", 1
    for concept in senses | follow(concepts.parents_of, senses) | follow(concepts.similar_to, senses):
        yield f"above:{concept}", 1
    for other in concepts.paired_with.get(word, ()):
        yield f"pair:{min(word, other)} {max(word, other)}", 1
