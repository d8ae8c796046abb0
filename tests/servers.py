"""Real servers on loopback: the app, its workers, Redis and PostgreSQL. Nothing here imports Django."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import psycopg

from tests import needs

SCHOOL = os.environ.get("TEST_SETUP") == "school"
# Below those that the system gives to clients and to servers that ask for any.
PORTS = range(20_000, 32_000)
_claims = []


def free_port():
    """A port that no other process of any test run is given: its UDP twin stays bound until this one ends."""
    for port in PORTS:
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as listener:
                listener.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise OSError(f"no port in {PORTS} is free")


def wait_for(condition, seconds=120):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def is_alive(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
    ).stdout.strip()
    return bool(state) and not state.startswith("Z")


@contextmanager
def running(command, port=None, stop=signal.SIGTERM, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            if port:
                wait_for(lambda: process.poll() is not None or listens(port))
                assert process.poll() is None, f"{command[0]} did not start"
            yield process
        finally:
            process.send_signal(stop)
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def redis(port=None):
    """Yields its URL."""
    port = port or free_port()
    command = [
        needs.program("redis-server", "valkey-server"),
        "--bind",
        "127.0.0.1",
        "--port",
        port,
        "--save",
        "",
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(command, port, cwd=folder, stdout=subprocess.DEVNULL),
    ):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres(durable=False, connections=100):
    """Yields the URL of an empty database. Only a `durable` one waits for the disk, as a real one does."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
    programs = Path(needs.program("initdb", *debian)).resolve().parent
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        initdb = [
            programs / "initdb",
            "-D",
            folder,
            "-U",
            "quizgen",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]
        subprocess.run([*initdb, "--no-sync"], check=True, **options)
        server = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder]
        server += ["-N", connections]
        with running(
            server + ([] if durable else ["-F"]), port, signal.SIGINT, stderr=subprocess.DEVNULL, **options
        ):
            url = f"postgresql://quizgen@127.0.0.1:{port}/postgres"
            wait_for(lambda: _accepts(url))
            yield new_database(url)


def _accepts(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


def new_database(url):
    name = f"quizgen_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class App(ExitStack):
    """quizgen with a data folder of its own, as a user runs it. Use it in a `with` block.

    Keyword arguments are environment variables. Under TEST_SETUP=school it gets a database and a Redis.
    """

    command = (sys.executable, needs.ROOT / "manage.py")

    def __init__(self, folder, **variables):
        super().__init__()
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.output_file = self.folder.with_name(f"{self.folder.name}.out")
        own = {"QUIZGEN_DATA_DIR": str(folder), "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
        own["DJANGO_ALLOW_ASYNC_UNSAFE"] = ""
        if SCHOOL and "DATABASE_URL" not in variables:
            own["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        if SCHOOL and "CELERY_BROKER_URL" not in variables:
            own["CELERY_BROKER_URL"] = self.enter_context(redis())
        self.environment = os.environ | own | {name: str(value) for name, value in variables.items()}

    def migrated(self):
        """For a test that is not about the first start: SQLite's tables are copied, not made."""
        if not self.environment["DATABASE_URL"]:
            (self.folder / "quizgen.sqlite3").touch(mode=0o600)
            (self.folder / "quizgen.sqlite3").write_bytes(_migrated_database())
        return self

    def run(self, *arguments, check=True):
        command = [*self.command, *map(str, arguments)]
        options = {"env": self.environment, "cwd": self.folder.parent, "timeout": 600}
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def python(self, code):
        """Runs code with the models imported, and returns what it prints."""
        return self.run("shell", "-v0", "-c", code).stdout.strip()

    def spawn(self, *arguments):
        with self.output_file.open("a") as output:
            options = {"env": self.environment, "stdout": output, "stderr": output}
            return self.enter_context(running([*self.command, *arguments], **options))

    @property
    def output(self):
        return self.output_file.read_text() if self.output_file.exists() else ""

    def serve(self, *arguments, port=None):
        """Sets `url`, `port`, `process` and `first_admin_url`. Call it again after the process has ended."""
        self.port = port or getattr(self, "port", None) or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        before = len(self.output)
        self.process = self.spawn("serve", "--port", self.port, *arguments)
        wait_for(lambda: self.process.poll() is not None or "is running at" in self.output[before:], 300)
        assert self.process.poll() is None, self.output
        link = re.search(r"works once:\s+(\S+)", self.output[before:])
        self.first_admin_url = link and link[1]
        return self


@cache
def _migrated_database():
    with (
        tempfile.TemporaryDirectory() as folder,
        App(Path(folder, "data"), DATABASE_URL="", CELERY_BROKER_URL="") as app,
    ):
        app.run("migrate")
        return (app.folder / "quizgen.sqlite3").read_bytes()
