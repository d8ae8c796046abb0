"""Files in the cache folder, which are built once for all processes."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from common import atomic

_ROOT = Path(__file__).resolve().parents[1]


def built(path: Path, build: Callable[[Path], object]) -> Path:
    """`path`, which `build` writes first if it is not there. Name it after all that it depends on."""
    if not path.exists():
        with FileLock(path.with_name(path.name.partition("-")[0] + ".lock")):
            if not path.exists():
                with atomic.writing(path) as draft:
                    build(draft)
    return path


def by_running(module: str, *arguments: str | Path) -> Callable[[Path], object]:
    """A build that takes much memory, which only the end of a process gives back."""
    return lambda path: subprocess.run(
        [sys.executable, "-m", module, path.resolve(), *arguments], cwd=_ROOT, check=True
    )
