"""Room on the data folder's disk, and locks on its files."""

import errno
import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from django.conf import settings

from common.errors import Cancelled, Outage, UserError

MB = 10**6
RESERVE_BYTES = 16 * MB
REFILL_AFTER_SECONDS = 600
POSTGRESQL_DISK_FULL = "53100"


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


def is_full(error: BaseException) -> bool:
    """NumPy and gensim report a full disk without a code, and each database with a code of its own."""
    driver = error.__cause__
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(driver, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(driver, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or free() < MB
    )


def release_reserve() -> None:
    """Only half, because another shard may take this room too before it hears of the failure."""
    with suppress(OSError):
        os.truncate(_reserve(), size(_reserve()) // 2)


def keep_reserve_if_room() -> None:
    with suppress(OSError):
        if free() > 2 * RESERVE_BYTES:
            keep_reserve()


def tend_reserve() -> None:
    """Gives room back before a write can fail for want of it, and takes it again once room has been made."""
    with suppress(FileNotFoundError):
        reserve = _reserve().stat()
        if free() < MB:
            release_reserve()
        # Under a quota the disk looks empty, and what was just given back must not be taken at once.
        elif reserve.st_size < RESERVE_BYTES and time.time() - reserve.st_mtime > REFILL_AFTER_SECONDS:
            keep_reserve_if_room()


def shortage() -> Literal["low", "full"] | None:
    """Low once little but the reserve is left, and full when that is spent too."""
    room = free()
    return "full" if room + size(_reserve()) < MB else "low" if room < RESERVE_BYTES else None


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
