from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from common import commands
from corpora.management.options import add_categories, only
from corpora.wikimedia import service
from jobs.service import run


class Command(commands.Command):
    help = "Download Japanese Wikipedia, or one category of it, as a corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        sources = parser.add_subparsers(dest="source", required=True)
        dump = sources.add_parser("dump", help="the newest complete dump")
        topic = sources.add_parser("category", help="one category tree, through the Action API")
        for source in (dump, topic):
            source.add_argument("name", help="of the new corpus")
            source.add_argument("--contact", default=settings.CONTACT, help="your email or web address")
        add_categories(dump)
        topic.add_argument("category")
        topic.add_argument("--depth", type=int, default=service.DEFAULT_DEPTH, help="default: %(default)s")
        topic.add_argument(
            "--max-articles", type=int, default=service.DEFAULT_ARTICLES, help="default: %(default)s"
        )

    def handle(self, source: str, name: str, contact: str, **options: Any) -> None:
        if not contact:
            raise CommandError("Wikimedia needs a contact. Add --contact with your email address.")
        params: dict[str, Any] = {"name": name, "contact": service.check_contact(contact)}
        if source == "dump":
            result = run(service.download_dump, name, **params, **only(options))
        else:
            params |= {key: options[key] for key in ("category", "depth", "max_articles")}
            result = run(service.fetch_category, name, **params)
        self.report({key: value for key, value in result.items() if key != "url"})
