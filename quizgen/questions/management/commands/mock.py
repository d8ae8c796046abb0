from argparse import ArgumentParser
from typing import Any

from lexicon.dictionary.words import LEVELS
from quizgen.items import kinds
from quizgen.maker import mock
from quizgen.maker.order import Order
from quizgen.questions import making
from quizgen.questions.exports import booklets
from quizgen.questions.management import drafts


class Command(drafts.Command):
    help = "Make a level's whole vocabulary section, as the JLPT has it. Nothing is added to the bank."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", type=drafts.level, choices=sorted(LEVELS), required=True)
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name, level = self.format_of(options), options["level"]
        order = Order(seed=making.new_seed() if options["seed"] is None else options["seed"], level=level)
        items = mock.section(making.maker_for(drafts.model(options["model"])), order)
        if len(items) < sum(mock.COUNTS[level]):
            self.stderr.write(f"Only {len(items)} questions have a sure answer.", style_func=str)
        entries = booklets.arranged(drafts.entries(items))
        self.write(name, f"{level} {kinds.title(items)}", entries, options, is_arranged=True)
