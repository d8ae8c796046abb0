from argparse import ArgumentParser
from typing import Any

from common import commands
from jobs.service import run
from quizgen.dictionary import updating


class Command(commands.Command):
    help = "Bring JMdict up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        update = actions.add_parser("update", help="from EDRDG's JMdict_e, gzipped or not")
        update.add_argument("file", nargs="?", default="", metavar="FILE", help="default: download it")

    def handle(self, file: str, **options: Any) -> None:
        result = run(updating.update, "Update the dictionary", file=file)
        self.report(
            {"date": result["date"], "entries": result["entries"]},
            f"The dictionary in use is JMdict of {result['date']}, with {result['entries']:,} entries.",
        )
