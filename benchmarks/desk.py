"""How long a teacher waits for questions, and a web process's memory: python -m benchmarks.desk

--baseline DIR times another release too. The teacher has 5,000 questions in the bank.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import serving
from benchmarks.teacher import Teacher, Took
from lexicon.dictionary.words import LEVELS
from quizgen.maker.thresholds import MIX
from tests import servers

BATCHES_A_LEVEL = 6
COMMANDS = 5
Timed = Iterable[tuple[str, Took]]


@contextmanager
def empty(release: Path | None) -> Iterator[servers.App]:
    """With an empty cache too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving.app_of(release, Path(folder) / "data", QUIZGEN_CACHE_DIR="") as app,
    ):
        yield app


def make(teacher: Teacher, level: str, **fields: object) -> tuple[str, Took]:
    """Until the first question is shown."""
    order = {"source": "level", "level": level, "count": 20, "seed": random.randrange(10**6), **fields}
    return teacher.open("/questions/make/", None, **order)


def make_and_review(teacher: Teacher, what: str, level: str, **fields: object) -> Timed:
    page, took = make(teacher, level, **fields)
    yield what, took
    [path] = re.findall(r'id="act" method="post" action="(.*?)"', page)
    for _ in range(5):
        hidden = dict(re.findall(r'name="(question|revision)" value="(\d+)"', page))
        page, took = teacher.open(path, None, approve=1, **hidden)
        yield "Approve one and show the next", took
    assert "5 of 20 reviewed" in page
    yield "Search the bank", teacher.open("/questions/bank/?q=reason")[1]


def report(batches: Iterable[Timed]) -> None:
    times = defaultdict(list)
    for what, took in (one for batch in batches for one in batch):
        times[what].append(took)
    for what, own in sorted(times.items()):
        waits, used = zip(*own, strict=True)
        print(
            f"{what}: median {statistics.median(waits):.3f} s, slowest {max(waits):.2f} s,"
            f" mean CPU {statistics.mean(used):.3f} s"
        )


def by_command(app: servers.App) -> None:
    def seconds() -> float:
        started = time.perf_counter()
        app.run("generate", "--level", "N2", "--count", 20)
        return time.perf_counter() - started

    print(f"An empty data folder to 20 questions, by command: {seconds():.1f} s")
    print(f"The command again: median {statistics.median(seconds() for _ in range(COMMANDS)):.2f} s")


def by_server(app: servers.App, kinds: Iterable[str]) -> None:
    started = time.perf_counter()
    app.serve()
    starting, first = time.perf_counter() - started, make(Teacher(app, name="first"), "N2")[1].wall
    print(f"An empty data folder to 20 questions, by server: {starting:.1f} s to start, then {first:.1f} s")
    teacher = Teacher(app, bank=5000)
    serving.wait_until_idle(app)
    report(make_and_review(teacher, f"20 of {level}", level) for level in LEVELS * BATCHES_A_LEVEL)
    print("The largest web process:", serving.memory(app))
    if kinds:
        orders = ((kind, level) for kind in kinds for level in LEVELS[2:])
        report(make_and_review(teacher, f"20 of {kind}", level, kinds=kind) for kind, level in orders)
        print("The largest web process:", serving.memory(app))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--baseline", type=Path, help="a checkout of another release, with its own .venv")
    for release in dict.fromkeys([None, parser.parse_args().baseline]):
        print(f"\n{release or 'This version'}")
        with empty(release) as app:
            by_command(app)
        with empty(release) as app:
            by_server(app, [] if release else [kind for kind in MIX if kind != "term"])


if __name__ == "__main__":
    main()
