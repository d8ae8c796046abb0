"""The web server."""

import gc
import ipaddress
import logging
import resource
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from logging.handlers import RotatingFileHandler
from typing import Any

import ifaddr
import waitress
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from common.errors import UserError
from quizgen.middleware import limits
from quizgen.questions import making
from quizgen.serving import lanes
from quizgen.study import warming

# A browser keeps a few connections open, and a whole school may start at once.
CONNECTIONS = 4000
PAUSE_A_CONNECTION, MAX_PAUSE = 10e-6, 0.01
LOG_BYTES = 5 * 2**20


@contextmanager
def bind(host: str, port: int) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except (OSError, OverflowError, TypeError) as error:
            raise UserError(
                "Cannot listen on %(address)s (%(reason)s). Choose another with --host or --port.",
                address=f"{host}:{port}",
                reason=getattr(error, "strerror", None) or str(error),
            ) from error
        yield listener


def allow_addresses(listener: socket.socket, host: str) -> list[str]:
    """Admits the names by which this socket can be reached. Returns their URLs, this machine's own first."""
    bound, port = listener.getsockname()[:2]
    if ipaddress.ip_address(bound).is_unspecified:
        hosts = ["[::1]" if ":" in bound else "127.0.0.1", *_network_addresses()]
        name = socket.gethostname().lower()
        settings.ALLOWED_HOSTS += [name, f"{name}.local"]
    else:
        hosts = [f"[{host}]" if ":" in host else host]
    settings.ALLOWED_HOSTS += hosts
    return [f"http://{name}:{port}" for name in hosts]


def _network_addresses() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [address for address in found if not ipaddress.ip_address(address).is_loopback]


def create(application: Callable[..., Any], listener: socket.socket) -> Any:
    proxy = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    server: Any = waitress.create_server(
        application,
        sockets=[listener],
        ident="quizgen",
        threads=lanes.OTHER_THREADS,
        connection_limit=_allow_open_files(2 * CONNECTIONS) // 2,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_UPLOAD_BYTES + limits.MAX_REQUEST_BYTES,
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
    server.task_dispatcher = lanes.Lanes(server.task_dispatcher)
    _pace_polling(server)
    return server


def _pace_polling(server: Any) -> None:
    """waitress asks every connection for its state after every event, and would starve its own threads.

    It asks the listener once a round, so a pause there lets events gather.
    """
    readable = server.readable

    def paced() -> bool:
        time.sleep(min(len(server.active_channels) * PAUSE_A_CONNECTION, MAX_PAUSE))
        return readable()

    server.readable = paced


def _allow_open_files(wanted: int) -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed


def log_to_file() -> None:
    (settings.DATA_DIR / "logs").mkdir(exist_ok=True)
    handler = RotatingFileHandler(settings.DATA_DIR / "logs" / "server.log", "a", LOG_BYTES, 3, "utf-8")
    handler.setFormatter(logging.root.handlers[0].formatter)
    logging.root.addHandler(handler)


def warm_up() -> None:
    """Loads what the first request would otherwise wait for."""
    with closing(connection):
        reverse("home")
        making.warm_up()
        warming.warm_up()
        # The wordbook is many objects that never die; looking through them would stall every request.
        gc.freeze()
        call_command("clearsessions")
