from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from jobs import commands
from quizgen.celery import app


class Command(commands.Command):
    help = "Run a Celery worker, on any machine that shares the database, the broker and the data folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--cores", type=int, default=settings.CORES, help="shards to run at once")

    def handle(self, cores: int, **options: Any) -> None:
        flags = [
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
            f"--concurrency={max(1, cores)}",
        ]
        app.worker_main(["--quiet", "worker", *flags])
