from argparse import ArgumentParser
from typing import Any

from common import commands
from corpora import service
from corpora.management.options import add_categories
from corpora.models import Corpus, Selection
from corpora.rules import MAINTENANCE, Rules


class Command(commands.Command):
    help = "Create, list or delete selections of a corpus's articles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser(
            "create", help="save a selection; with no --include it takes every article"
        )
        create.add_argument("name")
        create.add_argument("--corpus", required=True)
        add_categories(create)
        create.add_argument("--hidden", action="store_true", help="enter hidden categories too")
        create.add_argument(
            "--skip",
            action="append",
            default=[],
            metavar="PATTERN",
            help="names not to enter, such as '*スタブ*'",
        )
        create.add_argument(
            "--skip-maintenance", action="store_true", help="add the usual maintenance patterns"
        )
        create.add_argument(
            "--sample", type=percent, default=100, metavar="PERCENT", help="take a random share"
        )
        create.add_argument("--seed", type=int, default=0, help="seed of the random share")
        subjects = actions.add_parser("subjects", help="save the paper's ten subject selections")
        subjects.add_argument("--corpus", required=True)
        actions.add_parser("list", help="list the selections")
        actions.add_parser("delete", help="delete a selection").add_argument("name")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "create":
            rules = Rules(
                patterns=[*options["skip"], *(MAINTENANCE if options["skip_maintenance"] else ())],
                **{key: options[key] for key in ("include", "exclude", "depth", "hidden", "sample", "seed")},
            )
            corpus = Corpus.objects.named(options["corpus"])
            self.report(_counts(service.create_selection(options["name"], corpus, rules)))
        elif action == "subjects":
            corpus = Corpus.objects.named(options["corpus"])
            self.report([_counts(selection) for selection in service.create_subject_selections(corpus)])
        elif action == "list":
            self.report([_counts(selection) for selection in Selection.objects.select_related("corpus")])
        else:
            service.delete(Selection.objects.named(options["name"]))
            self.report({"deleted": options["name"]})


def percent(typed: str) -> float:
    return float(typed.removesuffix("%"))


def _counts(selection: Selection) -> dict[str, Any]:
    counts = {field: getattr(selection, field) for field in ("categories", "articles", "tokens")}
    return {"name": selection.name, "corpus": selection.corpus.name, **counts}
