from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs import commands
from jobs.service import run
from quizgen.backup.service import back_up


class Command(commands.Command):
    help = "Save accounts, questions, results, corpora and models in one file. The app may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", "--force", action="store_true", help="overwrite the file if it exists"
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        self.report(run(back_up, "Backup", file=str(file.absolute()), replace=replace))
