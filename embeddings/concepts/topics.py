"""Concepts as topics: found by name or by walking the tree, and given a vector by a model."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from embeddings.concepts.dictionary import ConceptDictionary, follow
from embeddings.normal_forms import normal_form_of
from embeddings.store import Matrix, Vectors, unit_rows


@dataclass(frozen=True)
class Topic:
    id: str
    label: str
    size: int  # words at or below it
    has_children: bool
    parent_label: str


def describe(dictionary: ConceptDictionary, concept: str, vectors: Vectors | None = None) -> Topic:
    """With a model, a topic is named by its commonest words."""
    parents = [
        _label(dictionary, parent, vectors, 1) for parent in dictionary.parents_of.get(concept, ())[:1]
    ]
    size = len(follow(dictionary.words_of, dictionary.descendants(concept) | {concept}))
    has_children = concept in dictionary.children_of
    return Topic(concept, _label(dictionary, concept, vectors, 3), size, has_children, "".join(parents))


def browse(
    dictionary: ConceptDictionary, parent: str = "", vectors: Vectors | None = None, limit: int = 40
) -> list[Topic]:
    """The largest topics under a concept, or at the top of the tree."""
    if parent:
        concepts = set(dictionary.children_of.get(parent, ()))
    else:
        concepts = dictionary.children_of.keys() - dictionary.parents_of.keys() or set(dictionary.children_of)
    # A concept with no word has no name to show, so its children stand in its place.
    seen = {parent}
    while nameless := {concept for concept in concepts if concept not in dictionary.words_of}:
        seen |= nameless
        concepts = (concepts | follow(dictionary.children_of, nameless)) - seen
    return _largest(dictionary, concepts, vectors, limit)


def search(
    dictionary: ConceptDictionary, text: str, vectors: Vectors | None = None, limit: int = 12
) -> list[Topic]:
    """Topics named by the text, largest first; failing that, those whose name contains it."""
    text = text.strip()
    concepts = dictionary.synsets(normal_form_of(text)) | dictionary.synsets(text)
    if text and not concepts:
        normal_forms = sorted(
            (normal_form for normal_form in dictionary.concepts_of if text in normal_form), key=len
        )
        concepts = follow(dictionary.concepts_of, normal_forms[:30])
    return _largest(dictionary, concepts, vectors, limit)


def concept_vector(dictionary: ConceptDictionary, concept: str, vectors: Vectors) -> Matrix | None:
    """The simple sum of the concept's own words and of its children, each estimated in the same way."""
    seen = {concept}
    levels = [[concept]]
    while level := sorted(follow(dictionary.children_of, levels[-1]) - seen):
        seen.update(level)
        levels.append(level)
    found: dict[str, Matrix] = {}
    for node in (node for level in reversed(levels) for node in level):
        parts = [found[child] for child in dictionary.children_of.get(node, ()) if child in found]
        if normal_forms := [
            normal_form for normal_form in dictionary.words_of.get(node, ()) if normal_form in vectors
        ]:
            parts.append(unit_rows(vectors.unit(normal_forms).sum(axis=0)))
        if parts:
            found[node] = np.sum(parts, axis=0)
    return unit_rows(found[concept]) if concept in found else None


def _largest(
    dictionary: ConceptDictionary, concepts: Iterable[str], vectors: Vectors | None, limit: int
) -> list[Topic]:
    topics = (describe(dictionary, concept, vectors) for concept in concepts)
    return sorted(topics, key=lambda topic: (-topic.size, topic.id))[:limit]


def _label(dictionary: ConceptDictionary, concept: str, vectors: Vectors | None, words: int) -> str:
    def telling(normal_form: str) -> float:
        return (vectors.count(normal_form) + 1 if vectors else 1) / len(
            dictionary.concepts_of[normal_form]
        ) ** 2

    normal_forms = sorted(dictionary.words_of.get(concept, ()), key=telling, reverse=True)
    return "・".join(
        dictionary.spellings.get(normal_form, normal_form) for normal_form in normal_forms[:words]
    )
