from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from common import commands
from common.errors import UserError
from quizgen.accounts.models import User


class Command(commands.Command):
    help = "Prints a one-time link for choosing a new password, for an admin who is locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="may be left out if there is only one admin")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        active = User.objects.filter(is_active=True)
        admins = active.filter(role=User.Role.ADMIN)
        found = active.filter(username__iexact=username) if username else admins
        if not admins:
            raise UserError("There is no admin yet. `serve` prints a link that creates one.")
        if len(found) != 1:
            names = ", ".join(sorted(admin.username for admin in admins))
            raise UserError(
                "Give the username of an enabled account. The admins are: %(names)s.", names=names
            )
        user = found[0]
        link = (settings.PUBLIC_URL or "http://127.0.0.1:8000") + user.reset_path()
        self.report(
            {"username": user.username, "link": link},
            f"While the app is running, this link works once for {user.username} "
            f"(change the port if yours differs):\n{link}",
        )
