from argparse import ArgumentParser
from typing import Any

from common import commands
from embeddings import service
from embeddings.refinement import refining
from embeddings.trainer import training
from jobs.service import run


class Command(commands.Command):
    help = "Train a word2vec model on a selection."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--selection",
            action="append",
            required=True,
            help="repeat it to mix selections, or to read one twice",
        )
        parser.add_argument("--preset", choices=training.PRESETS, default="default")
        parser.add_argument(
            "--steps", nargs="*", choices=refining.STEPS, help="in place of the preset's refinement"
        )
        parser.add_argument(
            "--from-nothing", action="store_true", help="do not start from the starter's vectors"
        )
        for setting in training.RANGES:
            parser.add_argument(f"--{setting.replace('_', '-')}", type=int, help="in place of the preset's")

    def handle(
        self, name: str, selection: list[str], preset: str, steps: list[str] | None, **options: Any
    ) -> None:
        changes = {setting: options[setting] for setting in training.RANGES if options[setting] is not None}
        params: dict[str, Any] = {
            "selections": selection,
            "preset": preset,
            "steps": steps,
            "changes": changes,
            "from_nothing": options["from_nothing"],
        }
        self.report(run(service.train, f"Train {name}", name=name, **params))
