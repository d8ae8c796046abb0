"""Messages to the workers. One that is lost or doubled does no harm: rows are claimed, and sent again."""

import sqlite3
from contextlib import closing, suppress

from celery import current_app
from django.conf import settings
from kombu.utils.url import maybe_sanitize_url

from jobs.errors import Outage

EMBEDDED = "sqla+sqlite:///"


def address() -> str:
    return maybe_sanitize_url(settings.CELERY_BROKER_URL)


def is_embedded() -> bool:
    return settings.CELERY_BROKER_URL.startswith(EMBEDDED)


def _down() -> Outage:
    return Outage(
        "The job queue at %(address)s cannot be reached. Start it or correct CELERY_BROKER_URL, then retry.",
        address=address(),
    )


def send(task: str, *ids: int) -> None:
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            for pk in ids:
                current_app.send_task(f"jobs.tasks.{task}", [pk], connection=connection, ignore_result=True)
    # Each transport raises its own driver's errors.
    except Exception as error:
        raise _down() from error


def check() -> None:
    send("run_job")


def forget_delivered() -> None:
    """The embedded broker keeps every message unless told otherwise."""
    if is_embedded():
        file = settings.CELERY_BROKER_URL.removeprefix(EMBEDDED)
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as database, database:
            database.execute("DELETE FROM kombu_message WHERE NOT visible")
