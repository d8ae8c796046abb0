from argparse import ArgumentParser
from typing import Any

from common import commands
from embeddings.lab import service, terminal
from jobs.service import run


class Command(commands.Command):
    help = "Score models on four-option questions and on word pairs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("models", nargs="+", metavar="MODEL")
        parser.add_argument(
            "--questions",
            metavar="FILE",
            help="target, correct, wrong1, wrong2, wrong3; default: the bundled ones",
        )
        parser.add_argument("--pairs", metavar="FILE", help="two words and a score")
        parser.add_argument("--raw", action="store_true", help="also score the vectors before refinement")

    def handle(self, **options: Any) -> None:
        params = {name: options[name] for name in ("models", "questions", "pairs", "raw")}
        figures = run(service.evaluate, "Evaluate", **params)
        self.report(figures["models"], terminal.comparison(figures))
