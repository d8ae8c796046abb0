import numpy as np
import pytest

from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.concepts.weighting import WEIGHTINGS, estimate

FAMILY = [("p", "c1"), ("p", "c2"), ("c1", "g1"), ("c1", "g2"), ("c2", "g3"), ("c2", "g4")]
OCCURRENCES = {"p": 4, "c1": 7, "c2": 2, "g1": 1, "g2": 5, "g3": 3}


@pytest.mark.parametrize(
    ("method", "expected"),
    [("sum", [1, 1]), ("descendants", [3, 3]), ("occurrences", [7, 2]), ("descendant_occurrences", [13, 5])],
)
def test_the_papers_worked_example(method, expected):
    weights = [
        WEIGHTINGS[method](ConceptDictionary([], FAMILY), OCCURRENCES, child) for child in ("c1", "c2")
    ]
    assert weights == expected
    assert np.allclose(estimate(np.eye(2), weights), np.divide(expected, sum(expected)))


def test_a_descendant_counts_once_despite_two_paths_and_a_cycle():
    tangled = ConceptDictionary([], [*FAMILY, ("g1", "g2"), ("g2", "c1"), ("c1", "c1")])
    assert WEIGHTINGS["descendants"](tangled, OCCURRENCES, "c1") == 3
    assert WEIGHTINGS["descendant_occurrences"](tangled, OCCURRENCES, "c1") == 13
