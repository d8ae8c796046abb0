"""The servers that benchmarks time: this version's, another release's, and the same site under Gunicorn."""

import re
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from tests import needs, servers


def app_of(release: Path | None, folder: Path, **variables: str) -> servers.App:
    """`release` is a checkout with its own .venv. Without one it is this version."""
    app = servers.App(folder, **variables)
    if release:
        app.command = (release / ".venv" / "bin" / "python", release / "manage.py")
        app.environment["PYTHONPATH"] = ""
    return app


def serve_by_gunicorn(app: servers.App) -> servers.App:
    """With as many processes as `serve` has on two cores. Gunicorn serves no static files."""
    app.run("setup")
    app.port = servers.free_port()
    app.spawn("worker")
    command = [
        sys.executable,
        "-m",
        "gunicorn",
        "benchmarks.gunicorn_site:application",
        "--chdir",
        needs.ROOT,
    ]
    command += ["--bind", f"127.0.0.1:{app.port}", "--workers", 2, "--reuse-port", "--backlog", 8000]
    command += ["--worker-class", "asgi", "--asgi-lifespan", "off", "--worker-connections", 8000]
    command += ["--keep-alive", 30, "--log-level", "error"]
    environment = app.environment | {"DJANGO_SETTINGS_MODULE": "quizgen.settings"}
    app.process = app.enter_context(servers.running(command, app.port, env=environment))
    return app


def web_processes(app: servers.App) -> list[psutil.Process]:
    """The server, and all that it started except the worker."""
    server = psutil.Process(app.process.pid)
    return [server, *(child for child in server.children() if "worker" not in child.cmdline())]


def cpu_seconds(app: servers.App) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in web_processes(app))


def cpu_of_tree(pid: int) -> float:
    """Of a process and all that it has started, ended or not."""
    root = psutil.Process(pid)
    try:
        return sum(sum(process.cpu_times()[:4]) for process in (root, *root.children(recursive=True)))
    except psutil.NoSuchProcess:
        return cpu_of_tree(pid)


class Memory(NamedTuple):
    """In megabytes. A mapped file is in memory once, however many processes count it."""

    peak: int
    own: int
    mapped: int

    def __str__(self) -> str:
        return f"{self.peak} MB at its peak; now {self.own} MB its own and {self.mapped} MB of mapped files"


def memory(app: servers.App) -> Memory:
    """Of the largest web process."""
    files = (Path(f"/proc/{process.pid}/status").read_text() for process in web_processes(app))
    sizes = (re.findall(r"(?:VmHWM|RssAnon|RssFile):\s+(\d+)", text) for text in files)
    return max(Memory(*(int(size) // 1024 for size in own)) for own in sizes)


def wait_until_idle(app: servers.App) -> None:
    def is_idle() -> bool:
        before = cpu_seconds(app)
        time.sleep(1)
        return cpu_seconds(app) - before < 0.1

    servers.wait_for(is_idle, 300)
