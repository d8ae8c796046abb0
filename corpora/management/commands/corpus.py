import json
import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from corpora import service
from corpora.management.options import add_categories, only
from corpora.models import Corpus
from jobs.service import run

# JSON allows these as they are, but many readers of lines would break at them.
LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


class Command(commands.Command):
    help = "Import, export, list or delete corpora."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        importing = actions.add_parser("import", help="clean and tokenise dumps or text files")
        importing.add_argument("name")
        importing.add_argument(
            "files", metavar="file", nargs="+", type=Path, help="files or folders, in any order"
        )
        add_categories(importing)
        actions.add_parser("export", help="print the cleaned articles as JSON Lines").add_argument("name")
        actions.add_parser("list", help="list the corpora")
        actions.add_parser("delete", help="delete a corpus and its selections").add_argument("name")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "import":
            name = options["name"].strip()
            files = [str(path.absolute()) for path in options["files"]]
            self.report(run(service.build_corpus, f"Import {name}", name=name, files=files, **only(options)))
        elif action == "export":
            for document in Corpus.objects.named(options["name"]).store().documents():
                line = json.dumps(document, ensure_ascii=False)
                self.stdout.write(LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", line))
        elif action == "list":
            self.report(list(Corpus.objects.values("name", "articles", "categories", "tokens")))
        else:
            service.delete(Corpus.objects.named(options["name"]))
            self.report({"deleted": options["name"]})
