"""The Celery app as a worker runs it. Start a worker with `quizgen worker`."""

from typing import Any

from celery import signals

from jobs.app import app

__all__ = ["app"]


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery sets up no logging of its own when this signal has a receiver."""


@signals.worker_init.connect
def _poll_often(**_: Any) -> None:
    """The embedded broker takes no transport option for this."""
    from kombu.transport import sqlalchemy

    sqlalchemy.Transport.polling_interval = 0.2
