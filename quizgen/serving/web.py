"""The web server: Granian, with several processes."""

import hashlib
import os
import resource
import signal
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from django.apps import apps
from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from quizgen import logs
from quizgen.serving import addresses, site

# A browser keeps a few connections open, and a whole school may start at once.
CONNECTIONS = 8000
STOP_SECONDS = 5
STATIC_SECONDS = 365 * 24 * 3600


def run(address: str, port: int, once_answering: Callable[[], None]) -> None:
    """Returns at Ctrl-C or SIGTERM."""
    _allow_open_files(2 * CONNECTIONS)
    url, folders = _static_files()
    os.environ["SERVED_STATIC_URL"] = url
    server = Granian(
        "quizgen.serving.site:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.WEB_PROCESSES,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        static_path_route=[url + folder.name for folder in folders],
        static_path_mount=folders,
        static_path_expires=STATIC_SECONDS,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},
    )
    # Not before, since Granian closes the log handlers that it finds.
    logs.write_to_file()
    # Granian takes SIGHUP for "reload", and would outlive its terminal.
    server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    waiting = (addresses.reachable(address), port, once_answering)
    server.on_startup(threading.Thread(target=_await_answer, args=waiting, daemon=True).start)
    # Granian's own loader would import from the current folder first.
    server.serve(target_loader=site.application, wrap_loader=False)


def _static_files() -> tuple[str, list[Path]]:
    """Their address changes with any of them, so a browser may keep them for good."""
    folders = [folder for app in apps.get_app_configs() for folder in Path(app.path).glob("static/*")]
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.is_file())
    stamp = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]
    return f"/static/{stamp}/", folders


def _await_answer(address: str, port: int, then: Callable[[], None]) -> None:
    while True:
        with suppress(OSError, HTTPException), closing(HTTPConnection(address, port)) as server:
            server.request("HEAD", os.environ["SERVED_STATIC_URL"] + "quizgen/icon.svg")
            server.getresponse()
            break
        time.sleep(0.02)
    then()


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
