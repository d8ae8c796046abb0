"""Messages to the workers. One that is lost or doubled does no harm: rows are claimed, and sent again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings

from common import disk
from common.errors import Outage

REDIS_TIMEOUTS = {"socket_connect_timeout": 3, "socket_timeout": 3, "max_retries": 0}


def address() -> str:
    from kombu.utils.url import maybe_sanitize_url

    return maybe_sanitize_url(settings.CELERY_BROKER_URL)


def is_embedded() -> bool:
    return settings.CELERY_BROKER_URL.startswith("sqla+")


@contextmanager
def _connection() -> Iterator[Any]:
    from kombu import Connection

    options = {} if is_embedded() else REDIS_TIMEOUTS
    try:
        with ExitStack() as stack:
            stack.enter_context(disk.explaining_a_full_disk())
            connection = stack.enter_context(
                Connection(settings.CELERY_BROKER_URL, transport_options=options)
            )
            connection.ensure_connection(max_retries=0)
            if is_embedded():
                # kombu leaves this to the garbage collector, and its pool of connections runs dry meanwhile.
                stack.callback(connection.default_channel.session.close)
            yield connection
    except Outage:
        raise
    # Each transport raises its own driver's errors.
    except Exception as error:
        raise Outage(
            "The job queue at %(address)s cannot be reached. Check it and CELERY_BROKER_URL, then retry.",
            address=address(),
        ) from error


def send(task: str, *ids: int) -> None:
    from jobs.app import app

    with _connection() as connection:
        for pk in ids:
            app.send_task(f"jobs.tasks.{task}", [pk], connection=connection, ignore_result=True)


def check() -> None:
    """Raises `Outage` unless the broker answers. The embedded one gets its tables here."""
    from jobs.app import app

    with _connection() as connection:
        connection.default_channel.queue_declare(app.conf.task_default_queue)


def forget_delivered() -> None:
    """The embedded broker keeps every message unless told otherwise."""
    if is_embedded():
        with _connection() as connection:
            channel = connection.default_channel
            channel.session.query(channel.message_cls).filter_by(visible=False).delete()
            channel.session.commit()
