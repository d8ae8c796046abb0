"""From chosen articles to raw vectors."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from common import atomic
from common.progress import Progress
from corpora import corpus_file
from corpora.corpus_file import Part
from embeddings.store import Matrix, Vectors
from embeddings.trainer import adapting, counting, training
from lexicon.sudachi import DICTIONARY_VERSION


def token_count(parts: Sequence[Part]) -> int:
    return sum(store.count_tokens(articles) for store, articles in parts)


def learn(
    parts: Sequence[Part],
    settings: training.Settings,
    workers: int,
    folder: Path,
    progress: Progress,
    base: Vectors | None = None,
) -> Vectors:
    """From nothing, or from `base`. Run again on the same folder, it carries on from its checkpoint."""
    progress.phase("Counting words")
    counts: Counter[str] = Counter()
    for store, articles in parts:
        counts.update(store.word_counts(articles))
    vocabulary, tokens = training.vocabulary(counts, settings), counts.total()
    del counts

    folder.mkdir(parents=True, exist_ok=True)
    listing = folder / "chunks.json"
    if not listing.exists():
        corpus_file.write(folder / "text", parts, settings.seed, progress)
        sizes = _cut(folder / "text", training.chunk_count(tokens, len(vocabulary)), progress)
        atomic.write_text(listing, json.dumps(sizes))
    chunks = [(folder / name, size) for name, size in json.loads(listing.read_text()).items()]

    def start() -> tuple[Matrix, Matrix]:
        progress.phase("Counting words")
        counted = counting.factorise(parts, list(vocabulary), settings, progress)
        return counted if base is None else adapting.start(list(vocabulary), counted, base)

    has_start = settings.counted or base is not None
    # A checkpoint that release 0.1.0 left had no such start, and must not pass for one that had.
    checkpoint = folder / ("started.npz" if has_start else "checkpoint.npz")
    vectors = training.train(
        chunks, vocabulary, settings, workers, progress, checkpoint, start if has_start else None
    )
    if base is not None:
        vectors = adapting.merge(vectors, base)
    different: dict[Path, set[int]] = {store.folder: set() for store, _ in parts}
    for store, articles in parts:
        different[store.folder].update(articles.tolist())
    articles_read = sum(map(len, different.values()))
    vectors.recipe |= {"articles": articles_read, "tokens": tokens, "tokenizer": DICTIONARY_VERSION}
    return vectors


def _cut(path: Path, count: int, progress: Progress) -> dict[str, int]:
    """Each chunk's name and tokens. They are cut from the end, so the text is never on disk twice."""
    sizes, step = {}, path.stat().st_size // count
    with path.open("r+b") as text:
        for number in reversed(range(count)):
            text.seek(number * step)
            if number:
                text.readline()
            start, tokens = text.tell(), 0
            with path.with_name(f"chunk-{number}").open("wb") as chunk:
                while block := text.read(2**22):
                    chunk.write(block)
                    tokens += block.count(b" ") + block.count(b"\n")
            text.truncate(start)
            if tokens:
                sizes[f"chunk-{number}"] = tokens
            progress.advance(0)
    return sizes
