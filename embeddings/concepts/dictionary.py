"""A concept dictionary, such as WordNet or EDR. A concept may have several parents, even in a cycle."""

import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from common import atomic
from common.errors import UserError

FORMAT_VERSION = 1
Pairs = Iterable[tuple[str, str]]
Links = dict[str, tuple[str, ...]]
_TABLES = ("senses", "hierarchy", "opposites", "similar", "synonym_pairs", "spellings")


class ConceptDictionary:
    """The methods that take a normal form return normal forms, but `synsets`, which returns concept ids."""

    def __init__(
        self,
        senses: Pairs,
        hierarchy: Pairs,
        opposites: Pairs = (),
        similar: Pairs = (),
        synonym_pairs: Pairs = (),
        spellings: Pairs = (),
        source: str = "",
    ) -> None:
        """Pairs of (concept, word), (parent, child), two concepts, two concepts, two words, (word, spelling).

        A word is its normal form.
        """
        self.source = source
        self.words_of, self.concepts_of = _both_ways(senses)
        self.children_of, self.parents_of = _both_ways(pair for pair in hierarchy if pair[0] != pair[1])
        self.opposites_of = _mutual(opposites)
        self.similar_to = _mutual(similar)
        self.paired_with = _mutual(synonym_pairs)
        self.spellings = dict(spellings)

    def __len__(self) -> int:
        return len(self.words_of.keys() | self.children_of.keys() | self.parents_of.keys())

    def sizes(self) -> dict[str, int]:
        return {
            "concepts": len(self),
            "words": len(self.concepts_of),
            "senses": sum(map(len, self.words_of.values())),
            "links": sum(map(len, self.children_of.values())),
        }

    @property
    def is_wordnet(self) -> bool:
        return any(re.fullmatch(r"\d{8}-[nvar]", concept) for concept in self.words_of)

    def synsets(self, normal_form: str) -> set[str]:
        return set(self.concepts_of.get(normal_form, ()))

    def synonyms(self, normal_form: str) -> set[str]:
        return self._normal_forms(self.synsets(normal_form), normal_form) | set(
            self.paired_with.get(normal_form, ())
        )

    def parents(self, normal_form: str) -> set[str]:
        return self._normal_forms(follow(self.parents_of, self.synsets(normal_form)), normal_form)

    def children(self, normal_form: str) -> set[str]:
        return self._normal_forms(follow(self.children_of, self.synsets(normal_form)), normal_form)

    def siblings(self, normal_form: str) -> set[str]:
        """Words under the same parent that are, in no sense, the word's synonym, parent or child."""
        concepts = follow(self.children_of, follow(self.parents_of, self.synsets(normal_form)))
        return (
            self._normal_forms(concepts, normal_form)
            - self.synonyms(normal_form)
            - self.parents(normal_form)
            - self.children(normal_form)
        )

    def antonyms(self, normal_form: str) -> set[str]:
        return self._normal_forms(follow(self.opposites_of, self.synsets(normal_form)), normal_form)

    def descendants(self, concept: str) -> set[str]:
        """Each once, however many paths lead to it, and never the concept itself."""
        found, edge = {concept}, {concept}
        while edge := follow(self.children_of, edge) - found:
            found |= edge
        return found - {concept}

    def _normal_forms(self, concepts: Iterable[str], but: str) -> set[str]:
        return follow(self.words_of, concepts) - {but}

    def save(self, path: Path) -> None:
        links = (self.words_of, self.children_of, self.opposites_of, self.similar_to, self.paired_with)
        tables = [[(one, other) for one, others in table.items() for other in others] for table in links]
        contents = dict(zip(_TABLES, [*tables, list(self.spellings.items())], strict=True))
        text = json.dumps({"format": FORMAT_VERSION, "source": self.source, **contents}, ensure_ascii=False)
        with atomic.writing(path) as draft:
            draft.write_bytes(gzip.compress(text.encode(), compresslevel=3))


def follow(links: Mapping[str, Iterable[str]], starts: Iterable[str]) -> set[str]:
    return {end for start in starts for end in links.get(start, ())}


def _both_ways(pairs: Pairs) -> tuple[Links, Links]:
    forward, back = defaultdict(list), defaultdict(list)
    for one, other in dict.fromkeys((sys.intern(one), sys.intern(other)) for one, other in pairs):
        forward[one].append(other)
        back[other].append(one)
    return {k: tuple(v) for k, v in forward.items()}, {k: tuple(v) for k, v in back.items()}


def _mutual(pairs: Pairs) -> Links:
    return _both_ways(both for a, b in pairs if a != b for both in ((a, b), (b, a)))[0]


def location(data_dir: Path) -> Path:
    return data_dir / "concepts" / "dictionary.json.gz"


def installed(data_dir: Path) -> ConceptDictionary | None:
    """The same object each time, until another dictionary is imported."""
    path = location(data_dir)
    return _load(path, path.stat().st_mtime_ns) if path.exists() else None


@lru_cache(maxsize=1)
def _load(path: Path, _modified: int) -> ConceptDictionary:
    contents = json.loads(gzip.decompress(path.read_bytes()))
    if contents.pop("format") > FORMAT_VERSION:
        raise UserError("The concept dictionary was saved by a newer quizgen. Import it again.")
    return ConceptDictionary(**contents)
