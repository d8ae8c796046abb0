"""Steps that improve any model. Each is recorded in the recipe, and the raw vectors are kept."""

from collections.abc import Callable, Sequence

import numpy as np

from common.errors import UserError
from common.progress import Progress
from embeddings.concepts.dictionary import ConceptDictionary, follow
from embeddings.concepts.weighting import estimate
from embeddings.refinement import retrofitting
from embeddings.refinement.thesaurus import Thesaurus
from embeddings.store import BLOCK, Vectors, unit_rows

STEPS = ("centre", "retrofit", "synonyms", "children")
# The commonest words set the mean and the top directions, which mostly encode frequency.
CENTRING_WORDS = 50_000
DIMENSIONS_A_DIRECTION = 100
EVENING = 0.25


def usual_steps(preset: str) -> list[str]:
    return [] if preset == "paper" else ["centre", "retrofit"]


def apply(
    raw: Vectors,
    steps: Sequence[str],
    thesaurus: Callable[[], Thesaurus],
    concepts: ConceptDictionary | None,
    progress: Progress,
    base: Vectors | None = None,
) -> Vectors:
    """`base` is the refined model from whose raw vectors, which are centred already, `raw` was trained."""
    if not steps:
        return raw
    if "children" in steps and concepts is None:
        raise UserError("No concept dictionary is installed. Import one first, such as Japanese WordNet.")
    vectors, dictionaries = raw, []
    if base is not None and ("retrofit" in steps or "synonyms" in steps):
        progress.phase("Reading the dictionaries")
        vectors = retrofitting.inherit(vectors, base, thesaurus(), concepts, "synonyms" in steps, progress)
        steps, dictionaries = [*steps, "retrofit"], list(base.recipe["dictionaries"])
    else:
        if "centre" in steps:
            progress.phase("Centring")
            vectors = centre(vectors)
        if "retrofit" in steps or "synonyms" in steps:
            progress.phase("Reading the dictionaries")
            vectors = retrofitting.retrofit(vectors, thesaurus(), concepts, "synonyms" in steps, progress)
            steps, dictionaries = [*steps, "retrofit"], ["JMdict", "Sudachi"]
    if "children" in steps and concepts is not None:
        vectors = fill_from_children(vectors, concepts, progress)
    if concepts is not None and set(steps) != {"centre"}:
        dictionaries.append(concepts.source)
    record = {
        "steps": [step for step in STEPS if step in steps],
        "dictionaries": list(dict.fromkeys(dictionaries)),
        "estimated": int((vectors.counts == 0).sum()),
    }
    return Vectors(vectors.words, vectors.matrix, vectors.counts, raw.recipe | record, raw)


def centre(vectors: Vectors) -> Vectors:
    """Subtract the mean, remove the top directions, and even out the spread along the others."""
    common = unit_rows(vectors.matrix[:CENTRING_WORDS])
    mean, transform = common.mean(axis=0), np.eye(vectors.dimensions, dtype=np.float32)
    # With few words, the directions would be those of chance.
    if len(vectors) >= 10 * vectors.dimensions:
        spreads, directions = np.linalg.eigh((common - mean).T @ (common - mean))
        scales = spreads.clip(spreads.mean() / 100 + 1e-9) ** -EVENING
        scales[len(scales) - vectors.dimensions // DIMENSIONS_A_DIRECTION :] = 0
        transform = directions * scales @ directions.T
    matrix = np.empty(vectors.matrix.shape, np.float32)
    for start in range(0, len(vectors), BLOCK):
        block = slice(start, start + BLOCK)
        matrix[block] = unit_rows((unit_rows(vectors.matrix[block]) - mean) @ transform)
    return Vectors(vectors.words, matrix, vectors.counts)


def fill_from_children(vectors: Vectors, concepts: ConceptDictionary, progress: Progress) -> Vectors:
    """Ohno's simple sum, for each word that the model lacks. A child concept is the mean of its words."""
    progress.phase("Estimating missing words", len(concepts.concepts_of))
    known = {
        concept: vectors.unit(found).mean(axis=0)
        for concept, normal_forms in concepts.words_of.items()
        if (found := [normal_form for normal_form in normal_forms if vectors.count(normal_form)])
    }
    added = {}
    for normal_form, senses in concepts.concepts_of.items():
        children = sorted(known.keys() & follow(concepts.children_of, senses))
        if children and normal_form not in vectors and " " not in normal_form:
            added[normal_form] = estimate(np.array([known[child] for child in children]), [1] * len(children))
        progress.advance()
    matrix = unit_rows(np.vstack([vectors.matrix, *added.values()]))
    return Vectors([*vectors.words, *added], matrix, np.pad(vectors.counts, (0, len(added))))
