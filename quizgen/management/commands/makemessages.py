from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Gives each app one catalogue, which covers its folder under templates/, its errors and its phases."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={name}" for name in ("UserError", "Outage", "NotFound", "phase")),
    ]

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.set_defaults(no_location=True, no_obsolete=True, no_wrap=True)

    def find_files(self, root: str) -> list[Any]:
        catalogues = {app.label: str(Path(app.path) / "locale") for app in apps.get_app_configs()}
        files = []
        for file in super().find_files(root):
            folders = Path(file.dirpath).parts
            if folders and folders[0] in (*catalogues, "templates", "lexicon"):
                owners = [name for name in folders[:2] if name in catalogues] or ["quizgen"]
                file.locale_dir = catalogues[owners[-1]]
                Path(file.locale_dir).mkdir(exist_ok=True)
                files.append(file)
        return files
