"""A backup's draft, which is private, may be on another disk, and is removed even if we are killed."""

import errno
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import OperationalError

from common import atomic, disk
from common.errors import UserError
from common.progress import fingerprint


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """Yields the path to write, in a folder for scratch files on the same disk as `file`."""
    prefix = f".quizgen-draft-{fingerprint(socket.gethostname(), str(settings.DATA_DIR))[:8]}-"
    with disk.lock(settings.DATA_DIR / "locks" / "draft"), _explaining_no_room(file):
        for left_by_a_power_cut in file.parent.glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_power_cut, ignore_errors=True)
        with _removed_at_the_end(tempfile.mkdtemp(dir=file.parent, prefix=prefix)) as folder:
            draft = folder / "draft"
            yield draft
            draft.chmod(0o600)
            atomic.put_in_place(draft, file)


@contextmanager
def _removed_at_the_end(folder: str) -> Iterator[Path]:
    """By another process, whose input closes however this one ends."""
    command = ["sh", "-c", 'read -r _; rm -rf -- "$0"', folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        yield Path(folder)


@contextmanager
def _explaining_no_room(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError, OperationalError) as error:
        no_room = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or "is full" in str(error)
        raise UserError(
            "%(file)s was not written: %(cause)s.",
            file=str(file),
            cause="its disk has no room" if no_room else " ".join(str(error).split()),
        ) from error
