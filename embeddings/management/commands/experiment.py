from argparse import ArgumentParser
from typing import Any

from common import commands
from embeddings.lab import service, subsets, terminal
from embeddings.trainer import training
from jobs.service import run


class Command(commands.Command):
    help = "Run Toyota's experiment: train and compare random shares and categories of a corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpus")
        parser.add_argument(
            "--category",
            action="append",
            metavar="CAT[+CAT]",
            help="a category or a combination, in place of the paper's ten; repeatable",
        )
        parser.add_argument("--preset", choices=training.PRESETS, default="paper")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--questions", metavar="FILE")
        parser.add_argument("--pairs", metavar="FILE")

    def handle(self, category: list[str] | None, **options: Any) -> None:
        params = {name: options[name] for name in ("corpus", "preset", "seed", "questions", "pairs")}
        groups = category and subsets.parse_groups(category)
        figures = run(service.subset_experiment, "Subset experiment", groups=groups, **params)
        self.report(figures, terminal.comparison(figures))
