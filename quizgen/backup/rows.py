"""Moves every row between the live database and an SQLite file, whichever kind the live one is."""

import itertools
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from common.errors import UserError
from jobs.process import python

FILE_ALIAS = "backup"
BATCH_ROWS = 1000


def newer_release() -> UserError:
    return UserError("This data comes from a newer release of quizgen. Upgrade quizgen to open it.")


def save(file: Path) -> None:
    """PostgreSQL's tables at one moment, in the shape that its migrations have given them so far."""
    with _opened(file), transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        loader = MigrationLoader(connection)
        if set(loader.applied_migrations) - set(loader.graph.nodes):
            raise newer_release()
        registry = loader.project_state(list(loader.applied_migrations)).apps
        with connections[FILE_ALIAS].schema_editor() as editor:
            for model in registry.get_models():
                if not model._meta.proxy:
                    editor.create_model(model)
        _copy(registry, DEFAULT_DB_ALIAS, FILE_ALIAS)
        recorder = MigrationRecorder(connections[FILE_ALIAS])
        recorder.ensure_schema()
        for app, name in loader.applied_migrations:
            recorder.record_applied(app, name)


def load(file: Path) -> None:
    """Replaces every row with those of a file that `migrate` has brought up to date."""
    with _opened(file):
        _copy(apps, FILE_ALIAS, DEFAULT_DB_ALIAS)


def migrate(file: Path) -> None:
    """In another process, where the file is the default database, as migrations assume."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        variables = {"DATABASE_URL": f"sqlite:///{quote(str(file))}", "QUIZGEN_DATA_DIR": folder}
        with python(
            "-m", "quizgen", "migrate", variables=variables, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as child:
            complaint = child.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
    if child.returncode:
        raise UserError(
            "The backup's database cannot be opened. %(cause)s",
            cause=complaint.removeprefix("CommandError: "),
        )


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    config = connections.configure_settings({DEFAULT_DB_ALIAS: {"NAME": str(file)}})[DEFAULT_DB_ALIAS]
    connections[FILE_ALIAS] = DatabaseWrapper(config, FILE_ALIAS)
    try:
        yield
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS]


def _copy(registry: Apps, source: str, target: str) -> None:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    models = [model for model in registry.get_models(include_auto_created=True) if not model._meta.proxy]
    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """In plain SQL, because saving through the ORM would give `auto_now` fields today's date."""
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {database.ops.quote_name(model._meta.db_table)} ({columns}) VALUES ({places})"
    rows = (
        model._base_manager.using(source)
        .order_by()
        .values_list(*(field.attname for field in fields))
        .iterator()
    )
    with database.cursor() as cursor:
        while batch := list(itertools.islice(rows, BATCH_ROWS)):
            values = [
                [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, values)
