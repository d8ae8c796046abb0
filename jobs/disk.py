"""Room on the data folder's disk, and locks on its files."""

import errno
import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from jobs.errors import Cancelled, Outage, UserError

MB = 10**6
RESERVE_BYTES = 16 * MB


def free() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def require(needed: int) -> None:
    if needed > free():
        raise Outage(
            "This needs %(needed)s MB of disk space, and only %(free)s MB is free. Make room and try again.",
            needed=f"{needed // MB + 1:,}",
            free=f"{free() // MB:,}",
        )


def size(path: Path) -> int:
    total = 0
    for file in path.rglob("*") if path.is_dir() else [path]:
        with suppress(FileNotFoundError):
            total += file.lstat().st_size
    return total


def _reserve() -> Path:
    return settings.DATA_DIR / "reserve"


def keep_reserve() -> None:
    """Space to give back when work fills the disk, so that the database can still record why, and answers."""
    if size(_reserve()) < RESERVE_BYTES:
        with _reserve().open("ab") as file:
            file.write(os.urandom(RESERVE_BYTES - min(RESERVE_BYTES, file.tell())))


def is_full(error: Exception) -> bool:
    """NumPy, SQLite and gensim each report a full disk in a way of their own, without an errno."""
    return getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or free() < MB


def release_reserve() -> None:
    """Only half, because another shard may take this room too before it hears of the failure."""
    with suppress(OSError):
        os.truncate(_reserve(), size(_reserve()) // 2)


@contextmanager
def explaining_a_full_disk() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, UserError | Cancelled) or not is_full(error):
            raise
        release_reserve()
        raise Outage("The disk is full. Make room and try again: finished work is kept.") from error


@contextmanager
def lock(path: Path, wait: bool = True, shared: bool = False) -> Iterator[None]:
    """Held until the block or the process ends. Without `wait`, raises `BlockingIOError` if it is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
        yield


def is_locked(path: Path) -> bool:
    with suppress(BlockingIOError), lock(path, wait=False, shared=True):
        return False
    return True
