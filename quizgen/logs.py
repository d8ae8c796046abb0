import logging

from django.conf import settings

LOG_BYTES = 5 * 2**20


class RefusalsInOneLine(logging.Filter):
    """A refused request is no fault of ours, so it needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
            record.msg = record.getMessage().replace(" ALLOWED_HOSTS", " QUIZGEN_ALLOWED_HOSTS")
            record.args = None
        return True


def write_to_file() -> None:
    """For `serve` and its web processes, which all write to one file."""
    from concurrent_log_handler import ConcurrentRotatingFileHandler

    (settings.DATA_DIR / "logs").mkdir(exist_ok=True)
    handler = ConcurrentRotatingFileHandler(
        settings.DATA_DIR / "logs" / "server.log", "a", LOG_BYTES, 3, "utf-8"
    )
    handler.setFormatter(logging.root.handlers[0].formatter)
    logging.root.addHandler(handler)
