"""word2vec by gensim's fast path, one chunk of the text at a time.

gensim reports only once an epoch. Chunks give progress within one, and places to carry on from after a crash.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from common import atomic
from common.errors import UserError
from common.progress import Progress
from embeddings.store import Matrix, Vectors, unit_rows

MIN_TOKENS = 500
MIN_WORDS = 10
CHECKPOINT_SECONDS = 120
END_RATE = 0.0001
# The length of a vector that training is given to start from. Shorter ones are soon overwritten.
START_LENGTH = 3
RANGES = {
    "dimensions": (10, 1000),
    "window": (1, 30),
    "min_count": (1, 10_000),
    "epochs": (1, 200),
    "seed": (0, 2**31 - 1),
}


@dataclass(frozen=True)
class Settings:
    skip_gram: bool
    dimensions: int
    window: int
    min_count: int
    epochs: int
    sample: float
    negative: int = 5
    seed: int = 1
    rate: float = 0.025
    counted: bool = False
    """Whether to start from `counting`, and to end with the sum of each word's two vectors."""

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise UserError(
                    "%(setting)s must be from %(low)s to %(high)s.", setting=name, low=low, high=high
                )

    def changed(self, changes: Mapping[str, int]) -> "Settings":
        return replace(self, **changes)  # type: ignore[arg-type]


PAPER = Settings(skip_gram=False, dimensions=100, window=10, min_count=20, epochs=5, sample=1e-3)
PRESETS = ("default", "paper")


def preset(name: str, tokens: int, seed: int = 1) -> Settings:
    """The default reads a small text more often, keeps its rarer words and thins its common ones less."""
    if name == "paper":
        return replace(PAPER, seed=seed)
    if tokens >= 50_000_000:
        return Settings(True, dimensions=200, window=3, min_count=10, epochs=5, sample=1e-5, seed=seed)
    quick = Settings(
        False,
        dimensions=200,
        window=10,
        min_count=5,
        epochs=4,
        sample=1e-4,
        seed=seed,
        rate=0.075,
        counted=True,
    )
    if tokens >= 5_000_000:
        return quick
    return replace(quick, min_count=3, epochs=6, sample=1e-4 if tokens >= 500_000 else 1e-3)


def vocabulary(counts: Mapping[str, int], settings: Settings) -> dict[str, int]:
    """The words to learn, commonest first."""
    kept = [pair for pair in counts.items() if pair[1] >= settings.min_count]
    tokens = sum(counts.values())
    if tokens < MIN_TOKENS or len(kept) < MIN_WORDS:
        raise UserError(
            "The selection is too small to train on: it has %(tokens)s tokens, and %(words)s words that "
            "occur %(count)s times or more. Training needs %(min_tokens)s tokens and %(min_words)s such "
            "words, and good vectors need millions. Add categories, or raise the depth or the share.",
            tokens=f"{tokens:,}",
            words=len(kept),
            count=settings.min_count,
            min_tokens=MIN_TOKENS,
            min_words=MIN_WORDS,
        )
    return dict(sorted(kept, key=lambda pair: (-pair[1], pair[0])))


def chunk_count(tokens: int, words: int) -> int:
    """gensim indexes the vocabulary anew for each chunk, so a larger vocabulary takes larger chunks."""
    return max(1, round(tokens / max(1_000_000, 60 * words)))


def train(
    chunks: Sequence[tuple[Path, int]],
    counts: Mapping[str, int],
    settings: Settings,
    workers: int,
    progress: Progress,
    checkpoint: Path,
    start: Callable[[], tuple[Matrix, Matrix]] | None = None,
) -> Vectors:
    """`chunks` are files of tokens, each with their number. `start` gives word and context vectors."""
    # gensim takes a second to import, which a web process has no need to spend.
    from gensim.models import Word2Vec

    model = Word2Vec(
        sg=settings.skip_gram,
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=1,
        sample=settings.sample,
        negative=settings.negative,
        alpha=settings.rate,
        seed=settings.seed,
        workers=workers,
        sorted_vocab=False,
    )
    model.build_vocab_from_freq(dict(counts))
    steps = list(chunks) * settings.epochs
    done = np.cumsum([0, *(tokens for _, tokens in steps)])
    rates = settings.rate - (settings.rate - END_RATE) * done / done[-1]

    first = 0
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            first, model.wv.vectors[:], model.syn1neg[:] = (
                int(saved["step"]),
                saved["words"],
                saved["contexts"],
            )
        progress.log(f"Carrying on from {done[first] / done[-1]:.0%} of the training")
    elif start:
        model.wv.vectors[:], model.syn1neg[:] = (START_LENGTH * matrix for matrix in start())
    progress.phase("Training", int(done[-1] - done[first]))
    saved_at = time.monotonic()
    for step, (path, tokens) in enumerate(steps[first:], first):
        high, low = rates[step : step + 2].tolist()
        model.train(corpus_file=str(path), total_words=tokens, epochs=1, start_alpha=high, end_alpha=low)
        progress.advance(tokens)
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            with atomic.writing(checkpoint) as draft:
                np.savez(draft, step=step + 1, words=model.wv.vectors, contexts=model.syn1neg)
            saved_at = time.monotonic()
    words = model.wv.index_to_key
    matrix = unit_rows(model.wv.vectors) + unit_rows(model.syn1neg) if settings.counted else model.wv.vectors
    return Vectors(words, matrix, [counts[word] for word in words], {"settings": asdict(settings)})
