"""Makes a data folder ready. Every command does this first, so it is quick when there is nothing to do."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from embeddings import starter
from jobs import broker, disk
from jobs.errors import UserError
from lexicon import store


def _lock(name: str) -> Path:
    return settings.DATA_DIR / "locks" / name


def prepare() -> None:
    with disk.lock(_lock("setup")):
        migrate()
        starter.install()


def migrate() -> None:
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        # Not `touch`: closing any handle on a database drops the locks that this process holds on it.
        if not file.exists():
            file.touch(mode=0o600)
    executor = MigrationExecutor(connection)
    if _is_behind(executor):
        call_command("migrate", verbosity=0, skip_checks=True)


def _is_behind(executor: MigrationExecutor) -> bool:
    if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise UserError("This data comes from a newer release of quizgen. Upgrade quizgen to open it.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def back_up_before_upgrading() -> None:
    executor = MigrationExecutor(connection)
    if _is_behind(executor) and connection.vendor == "sqlite" and executor.loader.applied_migrations:
        file = backup_path("before-upgrade", ".sqlite3")
        copy_sqlite(file)
        print(f"Upgrading the database. A copy of the old one is at {file}", file=sys.stderr)


def backup_path(name: str, suffix: str) -> Path:
    (settings.DATA_DIR / "backups").mkdir(mode=0o700, exist_ok=True)
    return settings.DATA_DIR / "backups" / f"{name}-{timezone.localtime():%Y%m%d-%H%M%S-%f}{suffix}"


def copy_sqlite(file: Path) -> None:
    """One moment's state, whoever else is writing."""
    connection.ensure_connection()
    with closing(sqlite3.connect(file)) as copy:
        connection.connection.backup(copy)


def prepare_lexicon() -> None:
    if not any(settings.CACHE_DIR.glob("lexicon-*")):
        print("Preparing the dictionaries. This happens once and takes under a minute.", file=sys.stderr)
    store.prepare(settings.CACHE_DIR)


@contextmanager
def running() -> Iterator[None]:
    """Held by every server and worker."""
    with disk.lock(_lock("running"), shared=True):
        with disk.lock(_lock("setup")):
            broker.check()
        yield


@contextmanager
def stopped() -> Iterator[None]:
    """Keeps servers, workers and new commands out."""
    with ExitStack() as locks:
        try:
            locks.enter_context(disk.lock(_lock("running"), wait=False))
        except BlockingIOError:
            raise UserError(
                "quizgen is running on this data folder. Stop its server and workers first."
            ) from None
        locks.enter_context(disk.lock(_lock("setup")))
        yield
