"""The chosen model's cosines, on a scale that means the same for every model."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from sudachipy import Morpheme

from embeddings.normal_forms import normal_form_of
from embeddings.store import Matrix, UnitRows, Vectors, unit_rows
from lexicon.dictionary.words import Entry
from lexicon.sudachi import CONTENT_WORDS, analyse
from quizgen.maker import indexes, thresholds
from quizgen.maker.words.candidates import Candidates


def content_words(words: Iterable[Morpheme]) -> list[str]:
    """Their normal forms. する and its like count only where there is nothing else."""
    content = [word for word in words if word.part_of_speech()[0] in (*CONTENT_WORDS, "連体詞", "接続詞")]
    full = [word for word in content if word.part_of_speech()[1] != "非自立可能"]
    return [word.normalized_form() for word in full or content]


def keys_of(text: str) -> list[str]:
    """The normal form of a word in any inflection, and then those of a phrase's content words."""
    own, words = normal_form_of(text), content_words(analyse(text))
    return [own] if words == [own] else [own, *words]


def cosine(one: Matrix | None, other: Matrix | None) -> float | None:
    """As it is stored with an option."""
    return None if one is None or other is None else round(float(one @ other), 3)


class Scale(NamedTuple):
    zero: float  # the cosine that counts as 0
    span: float  # from there to the one that counts as 1


class Similarity:
    """0 is the cosine of two unrelated words, and 1 that of two words with the same first gloss.

    Raw cosines cannot be compared across models: a short training run leaves them all near 1.
    """

    def __init__(self, vectors: Vectors, candidates: Candidates, scale: Scale | None = None) -> None:
        """Without a `scale`, it is measured when it is first needed, which takes a second."""
        self.vectors, self._candidates, self._given = vectors, candidates, scale
        self.vector = lru_cache(maxsize=512)(self._vector)
        self.of_text = lru_cache(maxsize=1024)(self._of_text)

    @cached_property
    def _scale(self) -> Scale:
        lexicon, book = self._candidates.lexicon, self._candidates.wordbook
        return self._given or Scale(*indexes.kept("scale", self.measure, lexicon, book, self.vectors))

    def measure(self) -> Scale:
        options = list(filter(self.knows, self._candidates.options))
        first_with: dict[tuple[str, str], str] = {}
        pairs = [
            (first_with.setdefault((e.pos, e.senses[0].glosses[0]), e.normal_form), e.normal_form)
            for e in options
        ]
        alike = [(a, b) for a, b in pairs if a != b][: thresholds.SCALE_SAMPLE]
        if len(alike) < thresholds.MIN_SCALE_SAMPLE:
            return Scale(0.0, 1.0)
        drawn = np.random.default_rng(0).integers(len(options), size=(thresholds.SCALE_SAMPLE, 2))
        zero = self._median([(options[a].normal_form, options[b].normal_form) for a, b in drawn])
        return Scale(zero, max(self._median(alike) - zero, 1e-6))

    def _median(self, pairs: list[tuple[str, str]]) -> float:
        first, second = (self.vectors.unit(normal_forms) for normal_forms in zip(*pairs, strict=True))
        return float(np.median((first * second).sum(axis=1)))

    def knows(self, entry: Entry) -> bool:
        return entry.normal_form in self.vectors

    def _vector(self, entry: Entry) -> Matrix:
        return self.vectors.unit([entry.normal_form])[0]

    def known(self, normal_forms: Iterable[str]) -> Matrix:
        return self.vectors.unit(word for word in normal_forms if word in self.vectors)

    def _of_text(self, text: str) -> Matrix | None:
        return self.of_keys([keys_of(text)])[0]

    def of_keys(self, texts: Iterable[list[str]]) -> list[Matrix | None]:
        """For the `keys_of` each text, its word's vector, or else the mean of its content words'."""
        index = self.vectors.index
        known = [[own] if own in index else [w for w in words if w in index] for own, *words in texts]
        sizes = [len(words) for words in known if words]
        starts = list(accumulate(sizes, initial=0))[:-1]
        rows = iter(unit_rows(np.add.reduceat(self.vectors.unit(chain(*known)), starts)) if sizes else ())
        return [next(rows) if words else None for words in known]

    def of_entry(self, entry: Entry | None) -> Matrix | None:
        if not entry:
            return None
        return self.vector(entry) if self.knows(entry) else self.of_text(entry.spelling)

    def scaled(self, raw: float | None) -> float:
        """A word that the model lacks counts as unrelated."""
        return 0.0 if raw is None else (raw - self._scale.zero) / self._scale.span

    def between(self, a: Entry, b: Entry) -> float | None:
        if not (self.knows(a) and self.knows(b)):
            return None
        return self.scaled(float(self.vector(a) @ self.vector(b)))

    def to_each(self, entry: Entry, others: list[Entry]) -> list[float]:
        """0 for a word that the model lacks."""
        known = [other for other in others if self.knows(other)] if self.knows(entry) else []
        found = (
            dict(zip(known, self.to_rows(self.matrix(known), entry).tolist(), strict=True)) if known else {}
        )
        return [found.get(other, 0.0) for other in others]

    def matrix(self, entries: list[Entry]) -> Matrix:
        return self.vectors.unit(entry.normal_form for entry in entries)

    def to_rows(self, matrix: Matrix | UnitRows, entry: Entry) -> Matrix:
        return self.all_scaled(matrix @ self.vector(entry))

    def all_scaled(self, cosines: Matrix) -> Matrix:
        return ((cosines - self._scale.zero) / self._scale.span).astype(np.float32)
