"""Files and folders that come and go whole or not at all."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yields where to write. That takes the place of `path` if the block ends well, and is removed if not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _scratch_beside(path) as folder:
        draft = Path(folder, path.name)
        yield draft
        put_in_place(draft, path)


def remove(path: Path) -> None:
    if not path.is_dir():
        return path.unlink()
    with _scratch_beside(path) as folder:
        path.rename(Path(folder, path.name))


def _scratch_beside(path: Path) -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-")


def put_in_place(draft: Path, path: Path) -> None:
    _flush(draft)
    draft.replace(path)
    _flush(path.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some network disks cannot flush a folder.
        if error.errno != errno.EINVAL:
            raise
    finally:
        os.close(descriptor)


def write_text(path: Path, text: str) -> None:
    with writing(path) as draft:
        draft.write_text(text, "utf-8")
