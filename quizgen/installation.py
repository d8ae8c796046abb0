"""Makes a data folder ready. Every command does this first, so it is quick when there is nothing to do."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings

from common import disk
from common.errors import UserError
from embeddings import starter
from jobs import broker
from lexicon.dictionary import editions, store
from quizgen import upgrading
from quizgen.backup import snapshot, switching


def _lock(name: str) -> Path:
    return settings.DATA_DIR / "locks" / name


def prepare(meanwhile: Callable[[], object] = lambda: None) -> None:
    with ThreadPoolExecutor(1) as beside, disk.lock(_lock("setup")):
        switching.finish_if_interrupted()
        other = beside.submit(meanwhile)
        upgrading.migrate()
        starter.install()
    other.result()


def exists() -> bool:
    """Reading the settings makes a data folder, even a mistyped one. Only `prepare` sets it up."""
    file = snapshot.live_file()
    return file.exists() and file.stat().st_size > 0 if file else _lock("setup").exists()


def prepare_lexicon() -> None:
    if not store.location(settings.CACHE_DIR, editions.in_use(settings.DATA_DIR)).exists():
        print("Preparing the dictionaries. This happens once and takes a few seconds.", file=sys.stderr)
    store.prepare(settings.CACHE_DIR, settings.DATA_DIR)


@contextmanager
def running() -> Iterator[None]:
    """Held by every server and worker."""
    with disk.lock(_lock("running"), shared=True):
        with disk.lock(_lock("setup")):
            broker.check()
        yield


@contextmanager
def unchanged_by_restores() -> Iterator[None]:
    with disk.lock(_lock("running"), shared=True):
        with disk.lock(_lock("setup")):
            switching.finish_if_interrupted()
        yield


@contextmanager
def stopped() -> Iterator[None]:
    """Keeps servers, workers and new commands out."""
    with ExitStack() as locks:
        try:
            locks.enter_context(disk.lock(_lock("running"), wait=False))
        except BlockingIOError:
            raise UserError(
                "quizgen is running on this data folder. Stop its server and workers first."
            ) from None
        locks.enter_context(disk.lock(_lock("setup")))
        yield
