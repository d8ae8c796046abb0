"""The site as each web process runs it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from common import collector
from quizgen import logs


@collector.starting_up()
def application() -> Callable[..., Any]:
    _end_with_parent()
    site = get_wsgi_application()
    # It needs Django to have been set up.
    from quizgen.serving.gateway import Gateway

    logs.write_to_file()
    reverse("home")
    return Gateway(site)


def _end_with_parent() -> None:
    """If `serve` is killed, nothing may keep its port, or use a data folder that it no longer locks."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()
