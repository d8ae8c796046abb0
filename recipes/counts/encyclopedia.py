"""Writes embeddings/data/encyclopedia.json.gz: how often an encyclopedia uses a word.

    python -m recipes.counts.encyclopedia DATA_DIR/corpora/KEY

The corpus is a whole Wikipedia dump.
"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np

from corpora.store import Store
from embeddings.field import words


def main(folder: str) -> None:
    store = Store(Path(folder))
    counts = store.word_counts(np.arange(len(store)))
    tokens = counts.total()
    usual = {word: counts[word] / tokens for word in sorted(counts)}
    kept = {word: float(f"{share:.2g}") for word, share in usual.items() if share >= words.RARE}
    words.ENCYCLOPEDIA.write_bytes(gzip.compress(json.dumps(kept, ensure_ascii=False).encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
