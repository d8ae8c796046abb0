"""Tokens as gensim's `corpus_file`: a paragraph a line, with spaces between tokens."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from common.progress import Progress
from corpora.arrays import Ints
from corpora.store import Store

Part = tuple[Store, Ints]
"""A corpus and the ids of some of its articles."""

BUCKET_TOKENS = 8_000_000


def write(
    path: Path, parts: Sequence[Part], seed: int | None = None, progress: Progress | None = None
) -> int:
    """Writes the parts one after another or, given a seed, with all their lines shuffled together.

    A part may come twice. Returns the number of tokens.
    """
    progress = progress or Progress()
    total = sum(store.count_tokens(articles) for store, articles in parts)
    progress.phase("Writing the training text", total)
    batches = _batches(parts, progress)
    with path.open("wb") as file:
        file.writelines(batches if seed is None else _shuffled(batches, total, seed, path.parent, progress))
    return total


def _batches(parts: Sequence[Part], progress: Progress) -> Iterator[bytes]:
    for store, articles in parts:
        for batch in store.text_of_tokens(articles):
            yield batch
            # A token holds no space or control character, and is followed by one.
            progress.advance(int(np.count_nonzero(np.frombuffer(batch, np.uint8) <= ord(" "))))


def _shuffled(
    batches: Iterator[bytes], total: int, seed: int, folder: Path, progress: Progress
) -> Iterator[bytes]:
    """Deals the lines at random into buckets on disk, then shuffles one bucket at a time in memory."""
    random = np.random.RandomState(seed)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        buckets = [Path(scratch, str(number)) for number in range(total // BUCKET_TOKENS + 1)]
        for batch in batches:
            lines = np.array(batch.splitlines(keepends=True), dtype=object)
            dealt = random.randint(len(buckets), size=len(lines))
            for number, bucket in enumerate(buckets):
                with bucket.open("ab") as file:
                    file.writelines(lines[dealt == number])
        progress.phase("Shuffling the training text", len(buckets))
        for bucket in filter(Path.exists, buckets):
            lines = np.array(bucket.read_bytes().splitlines(keepends=True), dtype=object)
            bucket.unlink()
            yield from random.permutation(lines)
            progress.advance()
