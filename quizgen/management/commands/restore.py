from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from jobs.service import run
from quizgen.backup.service import restore


class Command(commands.Command):
    help = "Bring back a backup, into SQLite or PostgreSQL. The app must be stopped."
    prepares_data_folder = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", "--force", action="store_true", help="back up what is here, then overwrite it"
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        self.report(run(restore, "Restore", file=str(file.absolute()), replace=replace))
