from argparse import ArgumentParser
from typing import Any

from corpora.rules import limit_of


def add_categories(parser: ArgumentParser) -> None:
    for option, help_ in (
        ("--include", "a category to start from"),
        ("--exclude", "a category not to enter"),
    ):
        parser.add_argument(option, action="append", default=[], metavar="CATEGORY", help=help_)
    parser.add_argument("--depth", type=int, help="levels of subcategories; 0 is the named category alone")


def only(options: dict[str, Any]) -> dict[str, Any]:
    return limit_of(options["include"], options["exclude"], options["depth"])
