import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings

from common import commands

# Celery would import it with the current folder first on the path.
from jobs import tasks  # noqa: F401
from quizgen import installation
from quizgen.celery import app
from quizgen.serving import worker


class Command(commands.Command):
    help = "Run one more worker, on any machine that shares the database, broker and data folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--cores", type=int, default=settings.CORES, help="shards to run at once")
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)

    def handle(self, cores: int, attached: bool, **options: Any) -> None:
        if attached:
            worker.stop_with_parent()
        # The warning is about pickled messages, which are not accepted. Containers often run as root.
        warnings.simplefilter("ignore", SecurityWarning)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        with installation.running():
            app.worker_main(["--quiet", "worker", *alone, f"--concurrency={max(1, cores)}"])
