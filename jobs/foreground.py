"""Work on the command line: a progress bar, and shards on this machine's cores."""

import json
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from tqdm import tqdm

from common import disk
from common.errors import Outage
from common.progress import Function, Params, Progress, Work, fingerprint, path_of
from jobs import inbox
from jobs.process import Process

# Nothing is shown at first, so that a mistake found at the start is one line.
QUIET_SECONDS = 3.0
TICK_SECONDS = 0.5
NOTE = ".command.json"


class TerminalProgress(Progress):
    def __init__(self, title: str) -> None:
        self.title = title
        self.bar = tqdm(disable=True)
        self._quiet_until = time.monotonic() + QUIET_SECONDS
        self._held: list[str] = []

    def phase(self, name: str, total: int | None = None) -> None:
        self.bar.close()
        self.bar = tqdm(
            desc=f"{self.title}: {name}",
            total=total,
            unit="",
            unit_scale=(total or 0) > 9999,
            delay=max(TICK_SECONDS, self._quiet_until - time.monotonic()),
            miniters=0,
            mininterval=0.2 if sys.stderr.isatty() else 2,
        )

    def advance(self, done: int = 1) -> None:
        if self._held and time.monotonic() > self._quiet_until:
            self.release_log()
        self.bar.update(done)

    def log(self, line: str) -> None:
        self._held.append(line)
        self.advance(0)

    def release_log(self) -> None:
        while self._held:
            tqdm.write(self._held.pop(0), file=sys.stderr)

    def map(self, function: Function, shards: Iterable[Params]) -> list[Any]:
        markers = self.workdir / ".finished"
        markers.mkdir(exist_ok=True)
        local, over = threading.local(), threading.Event()

        def run(params: Params) -> Any:
            marker = markers / fingerprint(path_of(function), params)
            with suppress(FileNotFoundError, ValueError):
                return json.loads(marker.read_bytes())[0]
            if not hasattr(local, "process"):
                local.process = Process()
                processes.callback(local.process.close)
            result = local.process.call(path_of(function), params, lambda: not over.is_set()).unwrap()
            marker.write_text(json.dumps([result]))
            return result

        with ExitStack() as processes:
            pool = ThreadPoolExecutor(settings.CORES)
            try:
                futures: list[Future[Any]] = []
                pending: set[Future[Any]] = set()
                for params in shards:
                    futures.append(pool.submit(run, params))
                    pending = self._wait(pending | {futures[-1]}, until=2 * settings.CORES)
                self._wait(pending, until=0)
                return [future.result() for future in futures]
            finally:
                over.set()
                pool.shutdown(cancel_futures=True)

    def _wait(self, pending: set[Future[Any]], until: int) -> set[Future[Any]]:
        while len(pending) > until:
            finished, pending = wait(pending, TICK_SECONDS, FIRST_COMPLETED)
            for future in finished:
                future.result()
            self.advance(len(finished))
        return pending


@contextmanager
def showing(title: str) -> Iterator[TerminalProgress]:
    progress = TerminalProgress(title)
    try:
        yield progress
        progress.release_log()
    finally:
        progress.bar.close()


@contextmanager
def progress_for(work: str, title: str, params: Params) -> Iterator[TerminalProgress]:
    """The same command on unchanged files finds the same folder, so it carries on after a crash."""
    name = f"command-{fingerprint(work, params, list(_file_versions(params)))}"
    keep = False
    with disk.lock(settings.DATA_DIR / "locks" / name), showing(title) as progress:
        progress.workdir = settings.DATA_DIR / "work" / name
        try:
            with disk.explaining_a_full_disk():
                disk.keep_reserve()
                progress.workdir.mkdir(parents=True, exist_ok=True)
                (progress.workdir / NOTE).write_text(json.dumps([title, params, work]))
                yield progress
        except Outage:
            keep = True
            raise
        finally:
            if not keep:
                shutil.rmtree(progress.workdir, ignore_errors=True)


def running() -> Iterator[Work]:
    return (work for work in _commands() if _is_running(work.folder))


def discard_stopped(is_stale: Callable[[Params], bool]) -> None:
    """Makes commands that crashed start afresh, if their parameters no longer mean what they did."""
    for work in _commands():
        if is_stale(work.params) and not _is_running(work.folder):
            shutil.rmtree(work.folder, ignore_errors=True)


def _commands() -> Iterator[Work]:
    for note in settings.DATA_DIR.glob(f"work/command-*/{NOTE}"):
        # The command may be writing its note, or removing it, at this moment.
        with suppress(FileNotFoundError, ValueError):
            title, params, *path = json.loads(note.read_bytes())
            yield Work(title, params, "".join(path), note.parent, note.stat().st_mtime)


def _is_running(folder: Path) -> bool:
    return disk.is_locked(settings.DATA_DIR / "locks" / folder.name)


def _file_versions(params: Params) -> Iterator[tuple[str, int, int]]:
    for text in inbox.strings_in(params):
        with suppress(OSError, ValueError):
            path = Path(text)
            for file in sorted(path.rglob("*")) if path.is_absolute() and path.is_dir() else [path]:
                if file.is_file():
                    yield str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns
