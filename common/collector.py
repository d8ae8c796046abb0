"""How a process of ours sets the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def starting_up(threshold: int = 10_000) -> Iterator[None]:
    """What the block imports never dies, so the collector need not walk it now, later or at exit.

    Afterwards it looks for cycles every `threshold` new objects. At Python's 700 it finds little.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(threshold)
        gc.enable()
