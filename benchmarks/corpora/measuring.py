"""Wall time, CPU time and peak memory of a command with everything that it starts."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROCESSES = 2


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0
    megabytes: float = 0
    """The largest process's peak."""
    output: str = ""

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.megabytes, other.megabytes))

    def __str__(self) -> str:
        return f"{self.wall:.1f} s wall, {self.cpu:.1f} s CPU, {self.megabytes:.0f} MB"

    def over(self, other: "Cost") -> str:
        return f"{self.wall / other.wall:.2f}× by wall time, {self.cpu / other.cpu:.2f}× by CPU time"


def python(*arguments: object) -> Cost:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=output, stderr=errors, cwd=ROOT
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(errors.read())
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes, output.read())


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder, with a data folder in it that is ready for use."""
    with tempfile.TemporaryDirectory(prefix="quizgen-benchmark-") as folder:
        os.environ.update(QUIZGEN_DATA_DIR=f"{folder}/data", QUIZGEN_CORES=str(PROCESSES))
        # The first import ever also makes the database and indexes the dictionary.
        Path(folder, "first.txt").write_bytes("雨が降る。".encode())
        python("manage.py", "corpus", "import", "warm", f"{folder}/first.txt")
        python("manage.py", "corpus", "delete", "warm")
        yield Path(folder)


def import_corpus(name: str, *arguments: object) -> Cost:
    cost = python("manage.py", "corpus", "import", name, *arguments, "--json")
    print(f"import: {cost}  {json.loads(cost.output)}", flush=True)
    return cost


def corpus_folder(scratch_folder: Path) -> Path:
    return next((scratch_folder / "data" / "corpora").iterdir())
