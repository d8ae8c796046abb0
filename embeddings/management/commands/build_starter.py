from argparse import ArgumentParser
from typing import Any

from common import commands
from embeddings import bundling
from embeddings.models import BUNDLED_FOLDER
from jobs.service import run


class Command(commands.Command):
    help = "Import, train, refine and pack the model that ships with quizgen."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wiki", nargs="+", required=True, metavar="FILE", help="a Wikipedia dump")
        parser.add_argument("--books", nargs="+", required=True, metavar="FILE", help="general prose")
        parser.add_argument("--wordnet", nargs="+", required=True, metavar="FILE", help="Japanese WordNet")
        parser.add_argument("--output", default=str(BUNDLED_FOLDER), metavar="FOLDER")

    def handle(
        self, wiki: list[str], books: list[str], wordnet: list[str], output: str, **options: Any
    ) -> None:
        model = bundling.trained(wiki, books)
        self.report(run(bundling.bundle, "Bundle the starter", model=model, wordnet=wordnet, output=output))
