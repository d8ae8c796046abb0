"""How good raw vectors are, on alternate rows: the odd ones to choose by, the even ones to report."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import django
import numpy as np

from common.progress import Progress
from embeddings.lab import benchmarks, scoring
from embeddings.normal_forms import normal_form_of
from embeddings.phrases import PhraseReader
from embeddings.store import Vectors
from lexicon.dictionary.store import Lexicon

HALVES = {"odd": slice(0, None, 2), "even": slice(1, None, 2)}


def arguments(parser: ArgumentParser, first: str) -> Namespace:
    """Also sets Django up."""
    parser.add_argument(first)
    parser.add_argument("synonyms", type=Path)
    parser.add_argument("scored", type=Path, nargs="+")
    parser.add_argument("--half", choices=HALVES, default="even")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
    django.setup()
    return parser.parse_args()


def synonym_pairs(path: Path, half: str) -> list[tuple[str, str]]:
    """Of the Japanese WordNet's `jwn_synonyms`."""
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()][HALVES[half]]
    pairs = ((normal_form_of(row[1]), normal_form_of(row[3])) for row in rows if len(row) == 4)
    return [(a, b) for a, b in dict.fromkeys(pairs) if a != b]


def only(vectors: Vectors, words: Sequence[str]) -> Vectors:
    rows = [vectors.index[word] for word in words]
    return Vectors(words, vectors.matrix[rows], vectors.counts[rows])


def ranks(vectors: Vectors, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """For each pair, both ways round, the one word's place among the other's neighbours, from 1."""
    every, places = vectors.unit(vectors.words), []
    rows = np.array([(vectors.index[a], vectors.index[b]) for a, b in pairs])
    for some in np.array_split(np.vstack([rows, rows[:, ::-1]]), len(rows) // 250 + 1):
        cosines = every[some[:, 0]] @ every.T
        places.append((cosines > cosines[np.arange(len(some)), some[:, 1], None]).sum(axis=1))
    return np.concatenate(places).clip(1)


@dataclass
class Quality:
    """Every model is cut down to the same words, so that each is scored on the same rows."""

    lexicon: Lexicon
    scored: list[Path]
    synonyms: Path
    half: str

    def __post_init__(self) -> None:
        self.pairs = [
            pair
            for path in self.scored
            for pair in benchmarks.read_pairs(path.read_bytes(), path.name)[HALVES[self.half]]
        ]
        self._synonyms = synonym_pairs(self.synonyms, self.half)

    def of(self, vectors: Vectors) -> str:
        reader = PhraseReader(vectors, self.lexicon)
        pairs = scoring.correlate(reader, self.pairs, Progress())
        places = ranks(vectors, [(a, b) for a, b in self._synonyms if a in vectors and b in vectors])
        return (
            f"Spearman {pairs['spearman']:.3f} ({pairs['pairs_scored']} pairs), "
            f"synonym in the top 10 {np.mean(places <= 10):.1%} ({len(places) // 2} pairs)"
        )
