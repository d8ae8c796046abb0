from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from jobs.foreground import showing
from quizgen.backup.service import back_up


class Command(commands.Command):
    help = "Save accounts, questions, results, corpora and models in one file. The app may be running."
    prepares_data_folder = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", "--force", action="store_true", help="overwrite the file if it exists"
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        with showing("Backup") as progress:
            saved = back_up(progress, file.absolute(), replace)
        self.report(saved)
