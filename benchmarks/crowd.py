"""Learners arrive while teachers work: python -m benchmarks.crowd --text FILE [--baseline DIR]

Eight teachers make questions from passages, each starting another as soon as one is done. Meanwhile ten new
learners a second open a quiz's link and fetch its styles and scripts. FILE is 800,000 characters of Japanese.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from benchmarks import serving
from benchmarks.learners import Browser
from benchmarks.load import PUBLISH
from benchmarks.teacher import TOKEN, Teacher

TEACHERS = 8
LEARNERS, LEARNERS_A_SECOND = 200, 10
PASSAGE_CHARACTERS = (600, 100_000)
BAR_SECONDS = 1


async def teach(port: int, teacher: Teacher, share: str, size: int, batches: list[str]) -> None:
    browser = Browser(port, timeout=None)
    browser.cookies = dict(teacher.cookies)
    for turn in count():
        start = turn * size % (len(share) - size + 1)
        order = {"source": "passage", "passage": share[start : start + size], "seed": turn}
        _, path = await browser.request("/questions/make/", order, f"X-CSRFToken: {TOKEN}")
        while "/waiting/" in path:
            await asyncio.sleep(1)
            path = (await browser.request(path))[1] or path
        batches += filter(None, [path])


async def arrive(port: int, link: str, delay: float) -> float:
    due = time.perf_counter() + delay
    await asyncio.sleep(delay)
    browser = Browser(port, timeout=None)
    await browser.page(link)
    browser.close()
    return time.perf_counter() - due


async def crowd(
    port: int, link: str, teachers: list[Teacher], text: str, size: int
) -> tuple[list[float], int]:
    batches: list[str] = []
    share = len(text) // TEACHERS
    working = [
        asyncio.create_task(teach(port, teacher, text[number * share :][:share], size, batches))
        for number, teacher in enumerate(teachers)
    ]
    delays = (1 + number / LEARNERS_A_SECOND for number in range(LEARNERS))
    waits = await asyncio.gather(*(arrive(port, link, delay) for delay in delays))
    for task in working:
        # One that has ended has failed, and this raises its error.
        task.result() if task.done() else task.cancel()
    return waits, len(batches)


def measure(release: Path | None, text: str, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder, serving.app_of(release, Path(folder) / "data") as app:
        serving.wait_until_idle(app.serve())
        link = app.python(PUBLISH.format(questions=20, mode="practice"))
        teachers = [Teacher(app, name=f"teacher{number}") for number in range(TEACHERS)]
        waits, batches = asyncio.run(crowd(app.port, link, teachers, text, size))
        app.process.kill()
    centiles = statistics.quantiles(waits, n=100)
    print(
        f"{release or 'this version'}, passages of {size:,} characters: first page median"
        f" {centiles[49]:.2f} s, 95th {centiles[94]:.2f} s; {batches} batches were made meanwhile"
    )
    return centiles[94]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, required=True)
    parser.add_argument("--baseline", type=Path, help="a checkout of another release, with its own .venv")
    options = parser.parse_args()
    text = options.text.read_text()
    slowest = max(measure(None, text, size) for size in PASSAGE_CHARACTERS)
    for size in PASSAGE_CHARACTERS if options.baseline else ():
        measure(options.baseline, text, size)
    sys.exit(0 if slowest < BAR_SECONDS else "A bar was missed.")


if __name__ == "__main__":
    main()
