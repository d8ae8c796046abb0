from argparse import ArgumentParser
from typing import Any

from common import commands
from embeddings.concepts import service
from embeddings.lab import terminal
from jobs.service import run


class Command(commands.Command):
    help = "Import a concept dictionary, or run Ohno's experiment on it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        importing = actions.add_parser("import", help="WordNet, or parent-child and concept-word tables")
        importing.add_argument("files", nargs="+", metavar="FILE")
        actions.add_parser("wordnet", help="download and import Japanese WordNet")
        experiment = actions.add_parser("experiment", help="estimate parent concepts from their children")
        experiment.add_argument("files", nargs="*", metavar="FILE", help="a sense-tagged corpus")
        experiment.add_argument("--model", default="", help="a word model, in place of a corpus")
        experiment.add_argument("--seed", type=int, default=1)

    def handle(self, action: str, **options: Any) -> None:
        if action == "import":
            self.report(run(service.import_dictionary, "Import concepts", paths=options["files"]))
        elif action == "wordnet":
            self.report(run(service.install_wordnet, "Install WordNet"))
        else:
            params = {"paths": options["files"], "model": options["model"], "seed": abs(options["seed"])}
            figures = run(service.run_experiment, "Concept experiment", **params)
            self.report(figures, terminal.concepts(figures))
