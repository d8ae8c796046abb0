"""Work runs in a process of its own, so that it can be ended at any moment and gives its memory back."""

import json
import os
import pkgutil
import queue
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import IO, Any

import django
from django.conf import settings

from common import collector
from common.progress import Params
from jobs.outcome import Outcome

TICK_SECONDS = 1.0


def python(
    *arguments: str, variables: dict[str, str] | None = None, own_session: bool = False, **options: Any
) -> "subprocess.Popen[bytes]":
    """Starts Python in a process group of its own, with our packages and not the current folder in reach."""
    paths = [str(Path(__file__).resolve().parent.parent), os.environ.get("PYTHONPATH")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "PYTHONUTF8": "1"}
    environment |= variables or {}
    # A new session is a new group too, and its leader may not be put in another.
    options |= {"start_new_session": True} if own_session else {"process_group": 0}
    return subprocess.Popen([sys.executable, "-P", *arguments], env=environment, **options)


def _give_way(leader: int) -> None:
    """Linux shares the cores among sessions first, and PostgreSQL has its own, so ours is niced too."""
    niceness = min(max(os.nice(0), settings.JOB_NICENESS), 19)
    os.setpriority(os.PRIO_PROCESS, leader, niceness)
    with suppress(OSError):
        Path(f"/proc/{leader}/autogroup").write_text(str(niceness))


class Process:
    """Runs one call at a time. It ends, with whatever it started, when it is closed or its parent dies."""

    def __init__(self, log: Path | None = None) -> None:
        start = partial(python, "-m", __name__, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if log:
            with log.open("ab") as file:
                self._child = start(stderr=file, own_session=True)
            _give_way(self._child.pid)
        else:
            self._child = start()

    def call(self, function: str, params: Params, wanted: Callable[[], bool]) -> Outcome:
        """Asks `wanted` once a tick, and gives up when it says no."""
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        with suppress(BrokenPipeError):
            requests.write(json.dumps([function, params]).encode() + b"\n")
            requests.flush()
        while self._child.poll() is None:
            if select.select([replies], [], [], TICK_SECONDS)[0]:
                line = replies.readline()
                return Outcome(**json.loads(line)) if line.endswith(b"\n") else Outcome("killed")
            if not wanted():
                return Outcome("stopped")
        return Outcome("killed")

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        with suppress(BrokenPipeError), self._child:
            pass


def _listen(pipe: IO[str], requests: "queue.Queue[str]") -> None:
    for line in pipe:
        requests.put(line)
    os.killpg(0, signal.SIGKILL)


def _call(request: str) -> Any:
    function, params = json.loads(request)
    return json.loads(json.dumps(pkgutil.resolve_name(function)(**params), allow_nan=False))


def _serve() -> None:
    # The pipes move off the standard streams, which the work and its own children are free to use.
    pipe, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: queue.Queue[str] = queue.Queue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    # Work keeps most of what it allocates.
    with collector.starting_up(threshold=50_000):
        django.setup()
    while True:
        outcome = Outcome.of(partial(_call, requests.get()))
        print(json.dumps(asdict(outcome), default=str), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
