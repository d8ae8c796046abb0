"""How long a teacher waits, on a real `serve` with 5,000 questions in the bank: python -m benchmarks.desk"""

import re
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from benchmarks.serving import cpu_seconds, wait_until_idle
from lexicon.dictionary.words import LEVELS
from tests import servers

BATCHES = 10
TOKEN = "a" * 32
LOG_IN = """
from django.test import Client
from tests.questions import factory
teacher = User.objects.create_user("teacher", role="teacher")
factory.questions(teacher, 5000)
client = Client()
client.force_login(teacher)
print(client.cookies.output(attrs=[], header="").strip())
"""


class Teacher:
    def __init__(self, app: servers.App) -> None:
        self.app = app
        self.headers = {"Cookie": f"{app.python(LOG_IN)}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        self.seconds: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def open(self, what: str, path: str, **fields: object) -> str:
        request = Request(self.app.url + path, urlencode(fields).encode() or None, self.headers)
        started, used = time.perf_counter(), cpu_seconds(self.app)
        with urlopen(request) as response:
            page = response.read().decode()
        self.seconds[what].append((time.perf_counter() - started, cpu_seconds(self.app) - used))
        return page

    def make_and_review(self, seed: int) -> None:
        order = {"source": "level", "level": LEVELS[seed % len(LEVELS)], "count": 20, "seed": seed}
        page = self.open("Make 20 questions and show the first", "/questions/make/", **order)
        [path] = re.findall(r'id="act" method="post" action="(.*?)"', page)
        for _ in range(5):
            hidden = dict(re.findall(r'name="(question|revision)" value="(\d+)"', page))
            page = self.open("Approve one and show the next", path, approve=1, **hidden)
        assert "5 of 20 reviewed" in page
        self.open("Search the bank", "/questions/bank/?q=reason")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.App(Path(folder) / "data", QUIZGEN_CACHE_DIR="") as app,
    ):
        teacher = Teacher(app.serve())
        wait_until_idle(app)
        teacher.make_and_review(seed=BATCHES)
        teacher.seconds.clear()
        for seed in range(BATCHES):
            teacher.make_and_review(seed)
        for what, times in teacher.seconds.items():
            waits, used = zip(*times, strict=True)
            print(
                f"{what}: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s,"
                f" median CPU {statistics.median(used):.2f} s"
            )
        [peak] = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{app.process.pid}/status").read_text())
        print(f"Web process at its peak: {int(peak) // 1024} MB")


if __name__ == "__main__":
    main()
