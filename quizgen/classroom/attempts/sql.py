"""Plain SQL, for what a whole school does at once. The ORM builds a statement slower than it runs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
from django.utils import timezone

M = TypeVar("M", bound=Model)

# A plan made for an empty table reads all of it, and a table can grow a thousandfold as a school starts.
PLAN_SECONDS = 3


def rows(statement: str, **values: object) -> list[tuple[Any, ...]]:
    with _run(statement, values) as cursor:
        return cursor.fetchall()


def found(model: type[M], **columns: object) -> M | None:
    """The row that has these values, of which one is unique."""
    # No column holds such a number, and SQLite refuses to compare with one.
    if any(isinstance(value, int) and value >= 2**63 for value in columns.values()):
        return None
    condition = " AND ".join(f"{name} = %s" for name in columns)
    statement = f"SELECT * FROM {model._meta.db_table} WHERE {condition}"
    return next(iter(model._default_manager.raw(statement, list(columns.values()))), None)


def changed(statement: str, **values: object) -> int:
    with _run(statement, values) as cursor:
        return cursor.rowcount


@contextmanager
def _run(statement: str, values: dict[str, Any]) -> Iterator[CursorWrapper]:
    """Every statement may use the value `now`."""
    values["now"] = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Planning costs five times as much as running. psycopg keeps the plans of this kind of cursor.
            cursor.cursor = import_module("psycopg").Cursor(connection.connection)
            statement += f" -- {time.monotonic() // PLAN_SECONDS}"
        cursor.execute(statement, values)
        yield cursor
