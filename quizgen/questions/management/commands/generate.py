import atexit
import gc
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import replace
from typing import Any

from common import tables
from common.errors import UserError
from lexicon.dictionary.words import LEVELS
from quizgen.items import kinds
from quizgen.items.item import DEFAULT_KIND
from quizgen.maker.order import Asked, LeftOut, Order
from quizgen.maker.words import fields
from quizgen.questions import field_source, labels, making, passages
from quizgen.questions.management import drafts
from quizgen.questions.wordlists import choices, lines


class Command(drafts.Command):
    help = "Make draft questions and print them. Nothing is added to the bank."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level",
            type=drafts.level,
            choices=sorted(LEVELS),
            help="a JLPT level; with --text the easiest to ask about, and with --field the hardest",
        )
        parser.add_argument(
            "--kind",
            type=_kinds,
            help=f"mixed, or any of {','.join(kinds.KINDS)} (default: {DEFAULT_KIND}, or with --field a mix)",
        )
        parser.add_argument(
            "--for-level",
            dest="class_level",
            type=drafts.level,
            choices=sorted(LEVELS),
            help="write every question for a class of this level (default in a mix: told from the words)",
        )
        parser.add_argument("--pos", type=str.lower, choices=labels.PARTS_OF_SPEECH, help="a part of speech")
        source = parser.add_mutually_exclusive_group()
        source.add_argument("--words", metavar="FILE", help="a word list: text, CSV, xlsx or docx")
        source.add_argument("--text", metavar="FILE", help="a passage, whose sentences become the stems")
        source.add_argument(
            "--field", action="store_true", help="the words of the model's field, in its sentences"
        )
        parser.add_argument(
            "--count",
            type=_count,
            help=f"default: {making.DEFAULT_COUNT}, or every word of --words or --text",
        )
        parser.add_argument("--difficulty", type=str.lower, choices=labels.DIFFICULTIES, default="standard")
        parser.add_argument("--word-only", action="store_true", help="ask about words without sentences")
        parser.add_argument(
            "--with-text", action="store_true", help="in Word: print the passage above its questions"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name = self.format_of(options)
        if options["with_text"] and not (options["text"] and drafts.is_printed(name)):
            raise UserError("--with-text needs --text, and a Word file to print it in.")
        words, unread, level = self._words(options["words"]) if options["words"] else (None, [], "")
        order, maker = self._order(options, words), making.maker_for(drafts.model(options["model"]))
        if options["field"]:
            found = field_source.up_to(field_source.asked(maker, order.kinds), order.level, maker)
            order = replace(order, words=found, **field_source.ORDER)
        elif len(order.kinds) > 1:
            order = maker.for_class(replace(order, class_level=order.class_level or order.level or level))
        made = maker.make(order)
        atexit.register(gc.freeze)  # freeing all that the maker has read would only delay the exit

        for doubt in {word.doubt for word in words or () if word.doubt} - set(made.left_out):
            self.stderr.write(f"Asked {doubt.word} as it is written. {doubt.offered}".strip(), style_func=str)
        for word, reason, offered in [] if options["field"] else unread + made.left_out:
            self.stderr.write(f"Left out {word}: {labels.REASONS[reason]} {offered}".strip(), style_func=str)
        if not made.items:
            raise UserError("No question could be made with a sure answer. Try other words or another model.")
        if options["count"] and len(made.items) < options["count"]:
            self.stderr.write(f"Only {len(made.items)} questions have a sure answer.", style_func=str)

        title = f"{options['level'] or ''} {kinds.title(made.items)}".strip()
        self.write(
            name, title, drafts.entries(made.items, order.passage if options["with_text"] else ""), options
        )

    def _words(self, path: str) -> tuple[list[Asked], list[LeftOut], str]:
        lexicon = making.lexicon()
        found = choices.of(lines.read(tables.load(path), path, lexicon), lexicon)
        for choice in found:
            if choice.entry and choice.entry.spelling != str(choice.line.word):
                self.stderr.write(f"Read {choice.line.word} as {choice.name(choice.entry)}", style_func=str)
        return *choices.settle(found, {}), choices.named_level([choice.line for choice in found])

    def _order(self, options: dict[str, Any], words: list[Asked] | None) -> Order:
        text = options["text"]
        return Order(
            count=options["count"] or (None if options["words"] or text else making.DEFAULT_COUNT),
            seed=making.new_seed() if options["seed"] is None else options["seed"],
            level=options["level"] or "",
            pos=options["pos"] or "",
            words=words,
            passage=passages.read(tables.load(text), text) if text else "",
            difficulty=options["difficulty"],
            word_only=options["word_only"],
            kinds=options["kind"] or (fields.KINDS if options["field"] else (DEFAULT_KIND,)),
            class_level=options["class_level"] or "",
        )


def _kinds(text: str) -> tuple[str, ...]:
    names = set(re.split(r"[\s,]+", text.strip().lower()))
    if not names <= {"mixed", *kinds.KINDS}:
        raise ArgumentTypeError(f"give mixed, or any of {', '.join(kinds.KINDS)}")
    return tuple(name for name in kinds.KINDS if names & {name, "mixed"})


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number of 1 or more")
    return min(int(text), sys.maxsize)
