"""A teacher's browser on a real `serve`, for the benchmarks."""

import time
from pathlib import Path
from typing import Any, NamedTuple

import requests

from benchmarks.serving import cpu_of_tree
from tests import servers

TOKEN = "a" * 32
POLL_SECONDS = 0.5  # as the waiting page's
LOG_IN = """
from django.test import Client
from tests.questions import factory
teacher = User.objects.create_user("{name}", role="teacher")
factory.questions(teacher, {bank})
client = Client()
client.force_login(teacher)
print(client.cookies.output(attrs=[], header="").strip())
"""


class Took(NamedTuple):
    wall: float
    cpu: float


class Teacher:
    def __init__(self, app: servers.App, bank: int = 0, name: str = "teacher") -> None:
        self.app = app
        cookie, _, session = app.python(LOG_IN.format(name=name, bank=bank)).partition("=")
        self.cookies = {cookie: session, "csrftoken": TOKEN}

    def open(self, path: str, file: Path | None = None, **fields: object) -> tuple[str, Took]:
        """The page at which the browser comes to rest. With fields or a file, it posts."""
        files = file and {"file": (file.name, file.read_bytes())}
        used, started = cpu_of_tree(self.app.process.pid), time.perf_counter()
        reply = self._ask("POST" if fields or files else "GET", path, data=fields, files=files)
        while reply.is_redirect or "/waiting/" in path:
            if reply.is_redirect:
                path = reply.headers["Location"]
            else:
                time.sleep(POLL_SECONDS)
            reply = self._ask("GET", path)
        return reply.text, Took(time.perf_counter() - started, cpu_of_tree(self.app.process.pid) - used)

    def _ask(self, method: str, path: str, **body: Any) -> requests.Response:
        url, headers = self.app.url + path, {"X-CSRFToken": TOKEN}
        reply = requests.request(
            method, url, headers=headers, cookies=self.cookies, allow_redirects=False, timeout=600, **body
        )
        reply.raise_for_status()
        return reply
