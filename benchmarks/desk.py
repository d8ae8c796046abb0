"""How long a teacher waits, on a real `serve` with 5,000 questions in the bank: python -m benchmarks.desk"""

import re
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.serving import peak_megabytes, wait_until_idle
from benchmarks.teacher import Teacher, Took
from lexicon.dictionary.words import LEVELS
from tests import servers

BATCHES = 10


def make_and_review(teacher: Teacher, seed: int) -> Iterator[tuple[str, Took]]:
    level = LEVELS[seed % len(LEVELS)]
    page, took = teacher.open("/questions/make/", source="level", level=level, count=20, seed=seed)
    yield "Make 20 questions and show the first", took
    [path] = re.findall(r'id="act" method="post" action="(.*?)"', page)
    for _ in range(5):
        hidden = dict(re.findall(r'name="(question|revision)" value="(\d+)"', page))
        page, took = teacher.open(path, None, approve=1, **hidden)
        yield "Approve one and show the next", took
    assert "5 of 20 reviewed" in page
    yield "Search the bank", teacher.open("/questions/bank/?q=reason")[1]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.App(Path(folder) / "data", QUIZGEN_CACHE_DIR="") as app,
    ):
        teacher = Teacher(app.serve(), bank=5000)
        wait_until_idle(app)
        list(make_and_review(teacher, seed=BATCHES))
        times = defaultdict(list)
        for seed in range(BATCHES):
            for what, took in make_and_review(teacher, seed):
                times[what].append(took)
        for what, own in times.items():
            waits, used = zip(*own, strict=True)
            print(
                f"{what}: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s,"
                f" median CPU {statistics.median(used):.2f} s"
            )
        print(f"The largest web process at its peak: {peak_megabytes(app)} MB")


if __name__ == "__main__":
    main()
