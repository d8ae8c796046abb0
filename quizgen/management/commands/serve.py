import signal
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from common import commands, disk
from quizgen import installation
from quizgen.accounts import first_admin
from quizgen.middleware import replies
from quizgen.serving import addresses, web, worker, wsl


class Command(commands.Command):
    help = "Run the web app and a worker until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--no-worker", action="store_true", help="when workers run elsewhere")

    def while_preparing(self) -> None:
        installation.prepare_lexicon()

    def handle(self, host: str, port: int, no_worker: bool, **options: Any) -> None:
        # A shell starts background commands with SIGINT ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            bound, port = addresses.free(host, port)
            stack.enter_context(installation.running())
            disk.keep_reserve_if_room()
            if not no_worker:
                stack.enter_context(worker.kept_running())
            urls = [f"http://{name}:{port}" for name in addresses.admit(host, bound)]
            call_command("clearsessions")
            with suppress(OSError):
                replies.sweep()
            path = first_admin.path()
            connection.close()
            web.run(bound, port, partial(self._announce, urls, path))

    def _announce(self, urls: list[str], path: str | None) -> None:
        home, *others = [settings.PUBLIC_URL] if settings.PUBLIC_URL else urls
        unreachable = others[:1] if others and wsl.is_behind_windows() else []
        others = [] if unreachable else others
        lines = [f"quizgen is running at {home}/ (Ctrl-C stops it)", f"Data folder: {settings.DATA_DIR}"]
        lines += [f"Other devices on this network can open {address}/" for address in others]
        for address in map(urlsplit, unreachable):
            lines += wsl.advice(str(address.hostname), address.port or 80)
        if path:
            lines += ["", "Create the admin with this link, which works once:", f"  {home}{path}", ""]
        self.report(
            {"url": home, "network_urls": others, "first_admin_url": path and home + path}, "\n".join(lines)
        )
        self.stdout.flush()
