"""The last reply to each form, which every web process can find.

Replies hold session keys and one-time links. Each is encrypted under its form's name, which only the browser
that was sent the form knows.
"""

import base64
import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac

KEPT_SECONDS = 600
SWEEP_SECONDS = 60


@dataclass(frozen=True)
class Slot:
    """On a full disk there may be no file. The form must still act, so its reply is then not kept."""

    file: IO[bytes] | None
    cipher: Fernet

    def read(self) -> dict[str, Any] | None:
        with suppress(InvalidToken):
            return json.loads(self.cipher.decrypt(self.file.read() if self.file else b"", KEPT_SECONDS))
        return None

    def write(self, reply: dict[str, Any]) -> None:
        if self.file:
            with suppress(OSError):
                self.file.truncate(0)
                self.file.write(self.cipher.encrypt(json.dumps(reply).encode()))


@contextmanager
def turn(form: str) -> Iterator[Slot]:
    """Waits until no other submission of this form is under way."""
    digest = salted_hmac(__name__, form, algorithm="sha512").digest()
    with ExitStack() as stack:
        file = None
        with suppress(OSError):
            sweep()
            file = stack.enter_context(_locked(_folder() / digest[:16].hex()))
        yield Slot(file, Fernet(base64.urlsafe_b64encode(digest[32:])))


def _folder() -> Path:
    return settings.DATA_DIR / "replies"


@contextmanager
def _locked(path: Path) -> Iterator[IO[bytes]]:
    """A file that is left empty is deleted, so whoever was waiting for it must open another."""
    while True:
        with path.open("a+b", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if os.fstat(file.fileno()).st_nlink:
                os.utime(file.fileno())
                file.seek(0)
                yield file
                if not os.fstat(file.fileno()).st_size:
                    path.unlink(missing_ok=True)
                return


def sweep() -> None:
    mark = _folder() / "swept"
    if mark.exists() and _age(mark) < SWEEP_SECONDS:
        return
    mark.parent.mkdir(mode=0o700, exist_ok=True)
    mark.touch()
    for file in mark.parent.iterdir():
        with suppress(FileNotFoundError):
            if _age(file) > KEPT_SECONDS:
                file.unlink()


def _age(file: Path) -> float:
    return time.time() - file.stat().st_mtime
