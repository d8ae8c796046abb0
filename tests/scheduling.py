"""How `scripts/test` spreads the files over processes."""

import os
from pathlib import Path

import pytest

# The longest first, so that the short ones fill the end of the run.
LONG = [
    "tests/site/test_backup.py",
    "tests/jobs/test_workers.py",
    "tests/browser/",
    "tests/site/",
    "tests/jobs/",
    "tests/embeddings/trainer/",
    "tests/items/",
    "tests/maker/",
    "tests/questions/views/",
    "tests/study/",
    "tests/corpora/",
]
# Each holds the dictionaries and a browser.
MOST_PROCESSES = 8


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since many tests wait. One file, or `-s`, runs in pytest's own process."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    if config.option.capture == "no" or (len(paths) == 1 and paths.pop().is_file()):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores + 1, MOST_PROCESSES)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        return next((rank for rank, start in enumerate(LONG) if item.nodeid.startswith(start)), len(LONG))

    items.sort(key=lambda item: (place(item), item.path))
