"""The words that belong to a topic: near its vector and its glosses, or filed under it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from embeddings.concepts.dictionary import ConceptDictionary, follow
from embeddings.store import Matrix, unit_rows
from lexicon.dictionary import decency
from lexicon.dictionary.words import Entry
from lexicon.script import script_of
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.words import neighbours
from quizgen.maker.words.candidates import is_verbal


class Topic(NamedTuple):
    """Words are normal forms."""

    name: Entry | None
    vector: Matrix | None  # its concept's
    filed: Mapping[str, float]  # the share of a word's senses that are under it
    beside: Collection[str]  # the words that are under its sibling concepts


class _Traits(NamedTuple):
    """What a topic asks of every word, which is quicker to keep than to read from its entry again."""

    id: int
    normal_form: str
    spelling: str
    is_verbal: bool

    @classmethod
    def of(cls, entry: Entry) -> "_Traits":
        return cls(entry.id, entry.normal_form, entry.spelling, is_verbal(entry))


def words(topic: Topic, features: Features) -> dict[Entry, float]:
    """With their scores, the best first: the wordbook's, and then common ones that are filed under it."""
    near, name = neighbours.of(features), topic.name
    centre = [one for one in (topic.vector, features.chosen.of_entry(name)) if one is not None]
    if not centre:
        return {}
    more = _filed_only(topic, features)
    traits = [*_wordbook_traits(features), *map(_Traits.of, more)]
    vectors = np.vstack([near.matrix, features.chosen.matrix(more)])
    glosses = np.vstack([near.glosses, features.topics.senses(more)[:, 0]])
    filed = np.sqrt([topic.filed.get(word.normal_form, 0.0) for word in traits])
    said = features.topics.senses([name])[0, 0] if name else unit_rows(filed @ glosses)
    # The glosses of a rare name are not known, and then the model counts twice.
    by_model = vectors @ unit_rows(np.sum(centre, axis=0))
    scores = (by_model + (glosses @ said if said.any() else by_model)) / 2
    strays = np.array([not share and _is_stray(w, topic) for w, share in zip(traits, filed, strict=True)])
    bonus = thresholds.FILED_BONUS * filed - thresholds.STRAY_PENALTY * strays
    # Its best words then say what the topic is, better than its name does.
    seeds = np.argsort(-(scores + bonus))[: thresholds.TOPIC_SEEDS]
    like_seeds = sum(rows @ unit_rows(rows[seeds].sum(axis=0)) for rows in (vectors, glosses)) / 2
    scores = (scores + like_seeds) / 2 + bonus
    best = np.argsort(-scores)[: thresholds.MAX_TOPIC_WORDS]
    floors = np.where(np.arange(len(best)) < thresholds.TOPIC_SEEDS, *thresholds.TOPIC_FLOORS)
    kept = sorted(best[scores[best] >= floors], key=lambda place: place >= len(near.words))
    entries = features.lexicon.numbered(traits[place].id for place in kept)
    return {
        entry: float(score) for entry, score in zip(entries, scores[kept], strict=True) if entry is not name
    }


@lru_cache(maxsize=3)
def _wordbook_traits(features: Features) -> list[_Traits]:
    return [_Traits.of(word.entry) for word in neighbours.of(features).words]


def gathering(name: Entry, dictionary: ConceptDictionary, features: Features) -> str:
    """For a name with few kinds under it, the concept whose children are nearest: 身体部位 for 体."""
    near, under = neighbours.of(features), _nouns_under(dictionary, features)
    own = (len(under.get(concept, ())) for concept in dictionary.synsets(name.normal_form))
    vector, (fewest, most) = features.chosen.of_entry(name), thresholds.GATHERING_SIZES
    if vector is None or is_verbal(name) or max(own, default=fewest) >= thresholds.TOPIC_SEEDS:
        return ""
    pairs = (near.matrix, vector), (near.glosses, features.topics.senses([name])[0, 0])
    scores = {
        concept: sum(unit_rows(matrix[rows].sum(axis=0)) @ own for matrix, own in pairs) / 2
        for concept, rows in under.items()
        if fewest <= len(rows) <= most
    }
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and scores[best] >= thresholds.GATHERING_FLOOR else ""


@lru_cache(maxsize=3)
def _nouns_under(dictionary: ConceptDictionary, features: Features) -> dict[str, list[int]]:
    near, under = neighbours.of(features), defaultdict(list)
    for row in near.by_class["noun"]:
        seen: set[str] = set()
        edge = dictionary.synsets(near.words[row].normal_form)
        while edge := follow(dictionary.parents_of, edge) - seen:
            seen |= edge
        for concept in sorted(seen):
            under[concept].append(row)
    return dict(under)


def _filed_only(topic: Topic, features: Features) -> list[Entry]:
    found = (e for word in sorted(topic.filed) for e in features.lexicon.with_normal_form(word)[:1])
    return [
        entry
        for entry in found
        if topic.filed[entry.normal_form] > 0.3 and entry.commonness > 1 and features.chosen.knows(entry)
        if not (
            features.wordbook.senses(entry.id) or decency.is_delicate(entry) or _is_english(entry, features)
        )
    ]


def _is_english(entry: Entry, features: Features) -> bool:
    """ミート, beside 肉."""
    first = entry.senses[0].glosses[0]
    others = (other for other in features.candidates.linked(entry) if first in other.senses[0].glosses)
    return script_of(entry.spelling) == "katakana" and any(features.wordbook.senses(one.id) for one in others)


def _is_stray(word: _Traits, topic: Topic) -> bool:
    """Of a sibling concept; an action, where the topic is a thing; or like 物体, which only ends in 体."""
    name = topic.name
    if word.normal_form in topic.beside or not name:
        return word.normal_form in topic.beside
    return (word.is_verbal and not is_verbal(name)) or word.spelling[1:2] == name.spelling
