import logging


class RefusalsInOneLine(logging.Filter):
    """A refused request is no fault of ours, so it needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
            record.msg = record.getMessage().replace(" ALLOWED_HOSTS", " QUIZGEN_ALLOWED_HOSTS")
            record.args = None
        return True
