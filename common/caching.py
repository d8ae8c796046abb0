"""Files in the cache folder, which are built once for all processes."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from common import atomic

_ROOT = Path(__file__).resolve().parents[1]
UNUSED_SECONDS = 7 * 24 * 3600


def built(path: Path, build: Callable[[Path], object]) -> Path:
    """`path`, which `build` writes first if it is not there. Name it after all that it depends on."""
    _note_use(path)
    if not path.exists():
        with FileLock(path.with_name(path.name.partition("-")[0] + ".lock")):
            if not path.exists():
                with atomic.writing(path) as draft:
                    build(draft)
    return path


def _note_use(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def prune(folder: Path, ours: str, wanted: Iterable[Path]) -> None:
    """Removes what matches the pattern `ours` and has long been neither used nor wanted.

    A file's time says when it last was, so the installations that share a folder keep each other's.
    """
    wanted = set(wanted)
    for path in list(folder.glob("*")):
        if path in wanted:
            _note_use(path)
        elif re.fullmatch(ours, path.name):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > UNUSED_SECONDS:
                    atomic.remove(path)


def by_running(module: str, *arguments: str | Path) -> Callable[[Path], object]:
    """A build that takes much memory, which only the end of a process gives back."""
    return lambda path: subprocess.run(
        [sys.executable, "-m", module, path.resolve(), *arguments], cwd=_ROOT, check=True
    )
