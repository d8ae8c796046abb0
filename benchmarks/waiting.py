"""How long people wait, beside an earlier release: python -m benchmarks.waiting --baseline DIR --text FILE

DIR is a checkout with its own .venv, and FILE has 100,000 characters of Japanese that do not repeat. Each
version gets empty data folders and its default settings. CPU time is that of every process, a job's too.
"""

import argparse
import csv
import re
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.serving import Memory, app_of, cpu_of_tree, memory, wait_until_idle
from benchmarks.teacher import Teacher, Took
from lexicon.dictionary.words import LEVELS
from tests import servers

MAKE, IMPORT = "/questions/make/", "/questions/bank/import/"
LONG, SHORT = 100_000, 600
COUNTS, ROWS = (20, 200, 500), (20, 2000)
COLUMNS = ["target", "sentence", "option1", "option2", "option3", "option4", "answer", "level"]
MOST_MEGABYTES = 250


class Result(NamedTuple):
    what: str
    took: Took
    questions: int
    least_ratio: float = 0
    memory: Memory | None = None  # afterwards


class Inputs:
    """The passages, and tables of distinct questions that share none."""

    def __init__(self, folder: Path, text: str) -> None:
        self.folder, self.long, self.short = folder, text[:LONG], text[-SHORT:]
        self.long_file = folder / "passage.txt"
        self.long_file.write_text(self.long, "utf-8")

    def write_tables(self, app: servers.App) -> None:
        made = self.folder / "made.csv"
        app.run("generate", "--count", 2 * sum(ROWS), "--seed", 7, "--format", "csv", "--output", made)
        with made.open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["form"] == "sentence"]
        for count in ROWS:
            with self.table(count).open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, COLUMNS, extrasaction="ignore")
                writer.writeheader()
                writer.writerows(rows.pop() for _ in range(count))

    def table(self, count: int) -> Path:
        return self.folder / f"{count}.csv"


def generate(app: servers.App, *arguments: object) -> tuple[Took, int]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, started = used(), time.perf_counter()
    printed = app.run("generate", *arguments).stdout
    return Took(time.perf_counter() - started, used() - before), printed.count("Answer: ")


def send(teacher: Teacher, path: str, file: Path | None = None, **fields: object) -> tuple[Took, int]:
    page, took = teacher.open(path, file, **fields)
    [count] = re.findall(r"0 of (\d+) reviewed", page)
    return took, int(count)


def median(runs: list[tuple[Took, int]]) -> tuple[Took, int]:
    times, counts = zip(*runs, strict=True)
    return Took(*map(statistics.median, zip(*times, strict=True))), min(counts)


def by_command(app: servers.App, inputs: Inputs) -> Iterator[Result]:
    twenty = ("--level", "N2", "--count", 20)
    yield Result("Command: empty folder to 20 questions", *generate(app, *twenty, "--seed", 0), 2)
    again = [generate(app, *twenty, "--seed", seed) for seed in (1, 2, 3)]
    yield Result("Command: 20 questions, again", *median(again), 4)
    for count in COUNTS:
        made = generate(app, "--text", inputs.long_file, "--count", count, "--seed", 1)
        yield Result(f"Command: {LONG:,} characters, {count} asked", *made, 3)


def by_server(app: servers.App, inputs: Inputs) -> Iterator[Result]:
    def twenty(seed: int) -> tuple[Took, int]:
        return send(teacher, MAKE, source="level", level=LEVELS[seed % len(LEVELS)], count=20, seed=seed)

    started = time.perf_counter()
    app.serve()
    starting = time.perf_counter() - started
    teacher = Teacher(app)
    first, count = twenty(3)
    whole = Took(starting + first.wall, cpu_of_tree(app.process.pid))
    yield Result("Server: empty folder to 20 questions", whole, count, 2)
    yield Result("Server: of that, the first request", first, count)
    wait_until_idle(app)
    made = median(list(map(twenty, range(10, 25))))
    yield Result("Server: 20 questions, median of 15", *made, 4, memory(app))
    passage = {"source": "passage", "seed": 1}
    yield Result(f"Server: {SHORT} characters", *send(teacher, MAKE, None, passage=inputs.short, **passage))
    for count in COUNTS:
        made = send(teacher, MAKE, None, passage=inputs.long, count=count, mix="synonym", **passage)
        yield Result(f"Server: {LONG:,} characters, {count} asked", *made, 3)
    made = send(teacher, MAKE, None, passage=inputs.long, count=max(COUNTS), **passage)
    yield Result("Server: the same, a mix of kinds", *made)
    importer = Teacher(app, name="importer")
    for count in ROWS:
        made = send(importer, IMPORT, inputs.table(count))
        is_last = count == max(ROWS)
        yield Result(f"Server: import of {count:,}", *made, 3 * is_last, memory(app) if is_last else None)


def measure(folder: Path, checkout: Path | None, inputs: Inputs) -> list[Result]:
    with app_of(checkout, folder / "command", QUIZGEN_CACHE_DIR="") as app:
        results = list(by_command(app, inputs))
        if not checkout:
            inputs.write_tables(app)
    with app_of(checkout, folder / "server", QUIZGEN_CACHE_DIR="") as app:
        return [*results, *by_server(app, inputs)]


def report(old: Result, new: Result) -> bool:
    ratios = [before / max(now, 0.01) for before, now in zip(old.took, new.took, strict=True)]
    passes = min(ratios) >= new.least_ratio
    columns = (
        f"{a:6.2f} {b:6.2f} {ratio:5.1f}x" for a, b, ratio in zip(old.took, new.took, ratios, strict=True)
    )
    verdict = "" if passes else f"  UNDER {new.least_ratio:g}x"
    print(f"{new.what:42}{'   '.join(columns)}   {old.questions:4} {new.questions:4}{verdict}")
    if new.memory:
        print(f"    The largest web process before: {old.memory}\n    And now: {new.memory}")
    return passes and not (new.memory and new.memory.peak > MOST_MEGABYTES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, required=True, metavar="DIR")
    parser.add_argument("--text", type=Path, required=True, metavar="FILE")
    options = parser.parse_args()
    if not (options.baseline / ".venv/bin/python").exists():
        parser.error(f"{options.baseline} has no .venv")
    if not options.text.is_file() or len(text := options.text.read_text("utf-8")) < 0.99 * LONG:
        parser.error(f"{options.text} is not a text of {LONG:,} characters")
    with tempfile.TemporaryDirectory() as name:
        inputs = Inputs(Path(name), text)
        new = measure(Path(name, "new"), None, inputs)
        old = measure(Path(name, "old"), options.baseline.resolve(), inputs)
    print(f"{'Before, now and the ratio':42}{'wall seconds':>20}{'CPU seconds':>23}{'questions':>12}")
    passed = [report(*pair) for pair in zip(old, new, strict=True)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
