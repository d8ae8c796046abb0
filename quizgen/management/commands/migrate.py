from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate

from common.errors import UserError
from quizgen import upgrading


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not options["plan"] and not options["check_unapplied"]:
            try:
                upgrading.back_up_first()
            except UserError as error:
                raise CommandError(error) from error
        super().handle(*args, **options)
