"""The base of every management command."""

import argparse
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, OperationalError
from django.utils.module_loading import import_string

from common import disk
from common.errors import DamagedDatabase, UserError, is_damage

DJANGO_OPTIONS = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color"}


class Command(BaseCommand):
    """Write `add_arguments` and `handle` as usual, and print the result with `report`.

    `--json` is added to the command and to its subcommands. A `UserError`, or a file that cannot be opened,
    becomes one line on standard error and a non-zero exit. A fresh data folder is set up first.
    """

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {*DJANGO_OPTIONS, "--force-color"}
    prepares_data_folder = True
    as_json = False
    _from_shell = False

    def while_preparing(self) -> None:
        """Slow work without the database, done in another thread while the data folder is set up."""

    def report(self, value: Any, text: str | None = None) -> None:
        """Prints `value` under `--json`; otherwise `text`, or else a line for each of the value's keys."""
        if self.as_json:
            self.stdout.write(json.dumps(value, ensure_ascii=False, allow_nan=False))
        else:
            self.stdout.write(_describe(value) if text is None else text)

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        self._complete(parser)
        parser.set_defaults(json=False)
        return parser

    def _complete(self, parser: argparse.ArgumentParser) -> None:
        def refuse(message: str) -> NoReturn:
            parser.exit(2, f"Error: {message}. See `{parser.prog} --help`.\n")

        parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")
        if self._from_shell:
            parser.error = refuse  # type: ignore[method-assign]
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for subparser in set(action.choices.values()):
                    self._complete(subparser)

    def run_from_argv(self, argv: list[str]) -> None:
        self._from_shell = True
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            super().run_from_argv(argv)
            sys.stdout.flush()
        except KeyboardInterrupt:
            print("Stopped.", file=sys.stderr)
            sys.exit(130)
        except BrokenPipeError:
            # The reader has gone, as in `| head`. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def execute(self, *args: Any, **options: Any) -> Any:
        self.as_json = options.get("json", False)
        try:
            with disk.explaining_a_full_disk(), _explaining_damage():
                if self._from_shell and self.prepares_data_folder:
                    import_string(settings.PREPARE_DATA_FOLDER)(self.while_preparing)
                return super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except (UserError, OSError, OperationalError, CommandError) as error:
            line = " ".join(_explain(error).splitlines())
            if not self._from_shell or options["traceback"]:
                raise CommandError(line) from error
            sys.exit(f"Error: {line}")


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if is_damage(error.__cause__):
            raise DamagedDatabase from error
        raise


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    if isinstance(error, OperationalError):
        return f"The database cannot be used ({' '.join(str(error).split())}). Check it and DATABASE_URL."
    return str(error)


def _describe(value: Any, indent: str = "") -> str:
    if isinstance(value, list):
        return "\n\n".join(_describe(part, indent) for part in value)
    if not isinstance(value, dict):
        return f"{indent}{value}"
    lines = []
    for key, part in value.items():
        if isinstance(part, dict):
            lines += [f"{indent}{key}:", _describe(part, indent + "  ")] if part else [f"{indent}{key}: none"]
        else:
            lines.append(f"{indent}{key}: {part:,}" if type(part) is int else f"{indent}{key}: {part}")
    return "\n".join(lines)
