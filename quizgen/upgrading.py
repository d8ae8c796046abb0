"""Brings the database up to this release, after keeping a copy of it."""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from quizgen.backup import drafts, rows, snapshot


def migrate() -> None:
    file = snapshot.live_file()
    # Not `touch` alone: closing any handle on a database drops the locks that this process holds on it.
    if file and not file.exists():
        file.touch(mode=0o600)
    if _is_behind(MigrationExecutor(connection)):
        call_command("migrate", verbosity=0, skip_checks=True)


def _is_behind(executor: MigrationExecutor) -> bool:
    if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise rows.newer_release()
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def back_up_first() -> None:
    executor = MigrationExecutor(connection)
    if _is_behind(executor) and executor.loader.applied_migrations:
        file = backup_path("before-upgrade", ".sqlite3")
        with drafts.drafting(file) as draft:
            snapshot.take(draft)
        print(f"Upgrading the database. A copy of the old one is at {file}", file=sys.stderr)


def backup_path(name: str, suffix: str) -> Path:
    (settings.DATA_DIR / "backups").mkdir(mode=0o700, exist_ok=True)
    return settings.DATA_DIR / "backups" / f"{name}-{timezone.localtime():%Y%m%d-%H%M%S-%f}{suffix}"
