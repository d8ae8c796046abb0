from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from embeddings import service, vector_files
from embeddings.models import VectorModel
from embeddings.refinement import refining
from jobs.service import run


class Command(commands.Command):
    help = "Import, export, refine and list models, and find their fields."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        importing = actions.add_parser("import", help="word2vec text or binary, packed or not")
        exporting = actions.add_parser("export", help="word2vec text; packed if FILE ends in .gz")
        for action in (importing, exporting):
            action.add_argument("name", metavar="NAME")
            action.add_argument("file", metavar="FILE")
        exporting.add_argument("--raw", action="store_true", help="the vectors before refinement")
        refine = actions.add_parser("refine", help="make a new model from another's raw vectors")
        refine.add_argument("name", metavar="NAME")
        refine.add_argument("--from", dest="source", required=True, metavar="MODEL")
        refine.add_argument(
            "--steps", nargs="+", choices=refining.STEPS, default=refining.usual_steps("default")
        )
        field = actions.add_parser("field", help="find a model's field, in place of any that it has")
        field.add_argument("name", metavar="NAME")
        field.add_argument("--selection", action="append", help="in place of those that it was trained on")
        actions.add_parser("chive", help="download and import chiVe")
        actions.add_parser("list", help="name the models")

    def handle(self, action: str, name: str = "", file: str = "", **options: Any) -> None:
        if action == "import":
            self.report(run(service.import_vectors, f"Import {name}", name=name, file=file))
        elif action == "export":
            vectors = VectorModel.objects.named(name).vectors()
            vectors = vectors.raw if options["raw"] else vectors
            vector_files.write(vectors, Path(file))
            self.report({"file": file, "words": len(vectors), "dimensions": vectors.dimensions})
        elif action == "refine":
            params = {"name": name, "source": options["source"], "steps": options["steps"]}
            self.report(run(service.refine, f"Refine {name}", **params))
        elif action == "field":
            selections = options["selection"] or VectorModel.objects.named(name).recipe.get("selections", [])
            self.report(
                run(service.add_field, f"Find the field of {name}", source=name, selections=selections)
            )
        elif action == "chive":
            self.report(run(service.install_chive, "Install chiVe", name=service.CHIVE_NAME))
        else:
            self.report(
                list(VectorModel.objects.values("name", "origin", "words", "dimensions", "is_default"))
            )
