"""The `quizgen` command, which is also `manage.py`."""

import difflib
import io
import os
import sys
from importlib import import_module

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

import quizgen
from common import collector
from common.commands import Command
from quizgen.environment import WrongSetting


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(f"quizgen {quizgen.VERSION}")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "quizgen.settings"
    try:
        import_module("quizgen.settings")
    except WrongSetting as error:
        sys.exit(f"Error: {error}")
    with collector.starting_up():
        django.setup()
    if arguments in ([], ["help"], ["-h"], ["--help"]):
        print(_usage())
    elif arguments[0] in ("help", *get_commands()):
        execute_from_command_line(sys.argv)
    else:
        ours = _our_commands()
        near = difflib.get_close_matches(arguments[0], ours, n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        sys.exit(f"Error: there is no command {arguments[0]!r}.{hint} The commands are {', '.join(ours)}.")


def _our_commands() -> dict[str, str]:
    apps = {name: app for name, app in sorted(get_commands().items()) if not app.startswith("django")}
    loaded = {name: load_command_class(app, name) for name, app in apps.items()}
    return {name: command.help for name, command in loaded.items() if isinstance(command, Command)}


def _usage() -> str:
    lines = "\n".join(f"  {name:<15}{summary}" for name, summary in _our_commands().items())
    return f"Usage: quizgen COMMAND [options]\n\n{lines}\n\nFor more: quizgen COMMAND --help"
