"""Makes lexicon/data/topics.npz.

pip install sentence-transformers; python -m recipes.counts.topics CACHE_DIR
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from lexicon.counts import topics
from lexicon.dictionary import store

GLOSS_MODEL = "sentence-transformers/all-MiniLM-L12-v2"
SPELLING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 80
MAX_TOKENS = 32


def embed(model: str, texts: list[str]) -> NDArray[np.int8]:
    """A row of zeros, then each text's strongest principal components, as a unit vector."""
    encoder = SentenceTransformer(model, device="cpu")
    encoder.max_seq_length = MAX_TOKENS
    vectors = encoder.encode(texts, batch_size=128, normalize_embeddings=True)
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    vectors *= topics.SCALE / np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.vstack([np.zeros(DIMENSIONS), vectors.round()]).astype(np.int8)


def main(cache_dir: str) -> None:
    entries = [entry for entry in store.load(Path(cache_dir)).content_words() if entry.normal_form]
    glosses: list[str] = []
    senses = [[0] * topics.SENSES]
    for entry in entries:
        own = ["; ".join(sense.glosses[:5]) for sense in entry.senses[: topics.SENSES]]
        senses.append([len(glosses) + 1 + (n if n < len(own) else 0) for n in range(topics.SENSES)])
        glosses += own
    np.savez_compressed(
        topics.FILE,
        ids=np.array([entry.id for entry in entries], np.int32),
        senses=np.array(senses, np.int32),
        glosses=embed(GLOSS_MODEL, glosses),
        spellings=embed(SPELLING_MODEL, [entry.spelling for entry in entries]),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
