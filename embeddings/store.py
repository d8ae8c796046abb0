"""A model on disk: a matrix, its words with their counts, and a record of how it was made.

A refined model keeps the vectors that it was made from in the same form, in `raw/`.
"""

import gzip
import io
import json
import shutil
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.errors import UserError

FORMAT_VERSION = 1
BLOCK = 8192
# A packed model rounds its values to this share of their spread, which moves a cosine by about 0.01.
PACKED_STEP = 0.55
_SHORTEST = np.float32(1e-12)

Matrix = NDArray[np.float32]


def unit_rows(matrix: NDArray[Any]) -> Matrix:
    rows = np.asarray(matrix, dtype=np.float32)
    # `np.linalg.norm` gives the same, and for one row takes three times as long.
    lengths: Matrix = np.maximum(np.sqrt(np.add.reduce(rows * rows, axis=-1, keepdims=True)), _SHORTEST)
    return rows / lengths


def summary(folder: Path) -> dict[str, Any]:
    """A model's `words`, `dimensions` and `recipe`, without reading its matrix."""
    facts = json.loads((folder / "model.json").read_text("utf-8"))
    if facts.pop("format") > FORMAT_VERSION:
        raise UserError("This model was saved by a newer quizgen. Upgrade to open it.")
    return facts


def unpack(source: Path, target: Path) -> None:
    """A packed model as files that processes can share in memory."""
    shutil.copytree(source, target)
    for packed in target.rglob("vectors.npy.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()


class Vectors:
    """Words are Sudachi keys. A count of 0 marks a vector that was estimated, not learnt from text."""

    def __init__(
        self,
        words: Sequence[str],
        matrix: NDArray[Any],
        counts: Sequence[int] | NDArray[np.int64] | None = None,
        recipe: dict[str, Any] | None = None,
        raw: "Vectors | None" = None,
    ) -> None:
        self.words = list(words)
        self.matrix = matrix
        self.counts = np.ones(len(words), np.int64) if counts is None else np.asarray(counts, np.int64)
        self.recipe = recipe or {}
        self.raw: Vectors = self if raw is None else raw
        self.name = ""  # of a saved model, which never changes

    @classmethod
    def open(cls, folder: Path) -> "Vectors":
        recipe = summary(folder)["recipe"]
        listed = json.loads(gzip.decompress((folder / "words.json.gz").read_bytes()))
        if (folder / "vectors.npy.gz").exists():
            with gzip.open(folder / "vectors.npy.gz") as packed:
                matrix = np.load(packed)
        else:
            # A plain array is quicker to index than a `memmap`.
            matrix = np.load(folder / "vectors.npy", mmap_mode="r").view(np.ndarray)
        raw = cls.open(folder / "raw") if (folder / "raw").exists() else None
        if raw and listed["words"][: len(raw)] == raw.words:
            listed["words"][: len(raw)] = raw.words  # so that each is in memory once
        vectors = cls(listed["words"], matrix, listed["counts"], recipe, raw)
        vectors.name = f"{folder.resolve()} {(folder / 'model.json').stat().st_mtime_ns}"
        return vectors

    def save(self, folder: Path, packed: bool = False) -> None:
        """A packed model keeps only directions, in about three bits a value, and is read into memory."""
        folder.mkdir(parents=True, exist_ok=True)
        if packed:
            steps = unit_rows(self.matrix) * (self.dimensions**0.5 / PACKED_STEP)
            plain = io.BytesIO()
            np.save(plain, steps.round().clip(-127, 127).astype(np.int8))
            # Looking for repeats in such noise would make the file larger.
            packer = zlib.compressobj(wbits=31, strategy=zlib.Z_HUFFMAN_ONLY)
            (folder / "vectors.npy.gz").write_bytes(packer.compress(plain.getvalue()) + packer.flush())
        else:
            np.save(folder / "vectors.npy", self.matrix)
        listed = json.dumps({"words": self.words, "counts": self.counts.tolist()}, ensure_ascii=False)
        (folder / "words.json.gz").write_bytes(gzip.compress(listed.encode(), mtime=0))
        facts = {
            "format": FORMAT_VERSION,
            "words": len(self),
            "dimensions": self.dimensions,
            "recipe": self.recipe,
        }
        (folder / "model.json").write_text(json.dumps(facts, ensure_ascii=False, indent=1) + "\n", "utf-8")
        if self.raw is not self:
            self.raw.save(folder / "raw", packed)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def is_packed(self) -> bool:
        return bool(self.matrix.dtype == np.int8)

    def count(self, word: str) -> int:
        return int(self.counts[self.index[word]]) if word in self else 0

    def is_estimated(self, word: str) -> bool:
        return word in self and not self.count(word)

    def unit(self, words: Iterable[str]) -> Matrix:
        return unit_rows(self.matrix.take([self.index[word] for word in words], axis=0))

    def similarity(self, a: str, b: str) -> float:
        first, second = self.unit([a, b])
        return float(first @ second)

    def neighbours(self, word: str, n: int = 10) -> list[tuple[str, float]]:
        """The nearest other words, each with its cosine."""
        return [found for found in self.nearest(self.unit([word])[0], n + 1) if found[0] != word][:n]

    def nearest(self, vector: Matrix, n: int = 10) -> list[tuple[str, float]]:
        direction = unit_rows(vector)
        cosines = np.concatenate([block @ direction for block in self._blocks()]) / self._lengths
        best = np.argpartition(-cosines, min(n, len(self) - 1))[:n]
        return [(self.words[row], float(cosines[row])) for row in best[np.argsort(-cosines[best])]]

    @cached_property
    def _lengths(self) -> Matrix:
        return np.concatenate([np.linalg.norm(block, axis=1) for block in self._blocks()]).clip(1e-12)

    def _blocks(self) -> Iterable[Matrix]:
        for start in range(0, len(self), BLOCK):
            yield np.asarray(self.matrix[start : start + BLOCK], dtype=np.float32)


class UnitRows:
    """Some of a model's words as unit vectors, read from its matrix each time so that none is kept twice."""

    _BLOCK = 256

    def __init__(self, vectors: Vectors, words: Iterable[str]) -> None:
        self._matrix = vectors.matrix
        self._rows = np.fromiter((vectors.index[word] for word in words), np.intp)
        self._lengths = self._of_each(lambda block: np.linalg.norm(block, axis=1)).clip(1e-12)

    def _of_each(self, measure: Callable[[Matrix], Matrix]) -> Matrix:
        found = np.empty(len(self._rows), np.float32)
        for start in range(0, len(found), self._BLOCK):
            span = slice(start, start + self._BLOCK)
            found[span] = measure(self._matrix[self._rows[span]].astype(np.float32, copy=False))
        return found

    def __matmul__(self, vector: Matrix) -> Matrix:
        return self._of_each(lambda block: block @ vector) / self._lengths
