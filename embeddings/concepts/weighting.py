"""Ohno, Komiya, Sasaki and Shinnou: a parent concept's vector as a weighted sum of its children's."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.store import Matrix

Occurrences = Mapping[str, int]
Weighting = Callable[[ConceptDictionary, Occurrences, str], int]


def simple_sum(dictionary: ConceptDictionary, occurrences: Occurrences, child: str) -> int:
    return 1


def descendants(dictionary: ConceptDictionary, occurrences: Occurrences, child: str) -> int:
    return len(dictionary.descendants(child)) + 1


def own_occurrences(dictionary: ConceptDictionary, occurrences: Occurrences, child: str) -> int:
    return occurrences.get(child, 0)


def descendant_occurrences(dictionary: ConceptDictionary, occurrences: Occurrences, child: str) -> int:
    return sum(occurrences.get(concept, 0) for concept in (child, *dictionary.descendants(child)))


WEIGHTINGS: dict[str, Weighting] = {
    "sum": simple_sum,
    "descendants": descendants,
    "occurrences": own_occurrences,
    "descendant_occurrences": descendant_occurrences,
}


def estimate(children: Matrix, weights: Sequence[int]) -> Matrix:
    """Children that all weigh nothing count alike."""
    return np.average(children, axis=0, weights=weights if any(weights) else None).astype(np.float32)
