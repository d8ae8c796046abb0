from typing import Any

from django.core.management.commands import migrate

from quizgen import installation


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not options["plan"] and not options["check_unapplied"]:
            installation.back_up_before_upgrading()
        super().handle(*args, **options)
