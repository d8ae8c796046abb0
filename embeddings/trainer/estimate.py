"""Roughly what a training will take, from the size of its text."""

from dataclasses import dataclass

from embeddings.field import survey
from embeddings.trainer import counting
from embeddings.trainer.training import Settings

# Seconds of one core, on a small and busy server.
READING_A_TOKEN = 1.8e-6
UPDATING_A_VALUE = 7.5e-9
SHARE_KEPT = {1e-3: 0.7, 1e-4: 0.45, 1e-5: 0.27}
COUNTING_A_PAIR = 2e-7
FIELD_A_TOKEN = 1.5e-6
USEFUL_CORES = 16
BASE_BYTES = 250_000_000
RETROFIT_SECONDS, RETROFIT_BYTES = 15, 900_000_000


@dataclass(frozen=True)
class Estimate:
    seconds: float
    memory: int


def estimate(tokens: int, settings: Settings, cores: int, retrofit: bool) -> Estimate:
    updates = settings.window + 1 if settings.skip_gram else 1 + settings.window / 5
    a_token = READING_A_TOKEN + SHARE_KEPT[settings.sample] * updates * settings.dimensions * UPDATING_A_VALUE
    seconds = tokens * settings.epochs * a_token / min(cores, USEFUL_CORES)
    seconds += min(tokens, survey.MAX_TOKENS) * FIELD_A_TOKEN
    if settings.counted:
        seconds += min(tokens, counting.MAX_TOKENS) * settings.window * COUNTING_A_PAIR
    matrix = _words(tokens, settings.min_count) * settings.dimensions * 4
    memory = BASE_BYTES + _words(tokens, 1) * 150 + 2 * matrix
    if retrofit:
        seconds, memory = seconds + RETROFIT_SECONDS, max(memory, RETROFIT_BYTES + 5 * matrix)
    return Estimate(seconds + 3, memory)


def _words(tokens: int, min_count: int) -> int:
    """Heaps' law."""
    return round(4.3 * (tokens / min_count) ** 0.66)
