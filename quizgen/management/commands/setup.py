from typing import Any

from django.conf import settings

from common import commands
from quizgen import installation


class Command(commands.Command):
    help = "Prepare the database, the dictionaries and the starter model. Safe to repeat."
    prepares_data_folder = False

    def handle(self, **options: Any) -> None:
        installation.prepare(installation.prepare_lexicon)
        self.report({"data_folder": str(settings.DATA_DIR)}, f"Ready. The data folder is {settings.DATA_DIR}")
