"""Work for the tests to run. It leaves traces in a folder, and waits while a file there tells it to."""

import errno
import os
import time
from pathlib import Path

from common.errors import UserError


def _trace(folder, name):
    with (Path(folder) / "trace").open("a") as file:
        file.write(f"{name} {os.getpid()} {os.getppid()}\n")


def _hold(folder, name):
    while (Path(folder) / f"hold-{name}").exists():
        time.sleep(0.05)


def square(folder, number):
    _trace(folder, number)
    _hold(folder, number)
    if number < 0:
        raise UserError("%(number)s is negative.", number=number)
    return number * number


def squares(progress, folder, numbers):
    (progress.workdir / "scratch").write_text("half made")
    progress.phase("Squaring", len(numbers))
    results = progress.map(square, ({"folder": folder, "number": number} for number in numbers))
    if (Path(folder) / "full").exists():
        raise OSError(errno.ENOSPC, "No space left on device")
    return {"squares": results}


def deaf(progress, folder, name="deaf"):
    """Reports nothing while it is held, like gensim in the middle of an epoch."""
    (progress.workdir / "scratch").write_text("half made")
    _trace(folder, name)
    _hold(folder, name)
    return {"url": "/jobs/"}


def faulty(progress):
    return 1 // 0


def squares_of_file(progress, folder, file):
    return squares(progress, folder, [1])
