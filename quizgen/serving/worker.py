"""The worker that `serve` keeps beside the web server."""

import logging
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from jobs.process import python

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2
STOP_SECONDS = 8


@contextmanager
def kept_running() -> Iterator[None]:
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep, args=(stopping,), daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _keep(stopping: threading.Event) -> None:
    while not stopping.is_set():
        command = ("-m", "quizgen", "worker", "--attached")
        with python(*command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as worker:
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            worker.terminate()
        if not stopping.is_set():
            logger.warning("The worker ended with status %s. Starting another.", worker.returncode)
            stopping.wait(RESTART_SECONDS)


def stop_with_parent() -> None:
    """Standard input closes when `serve` stops, however it stops."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
