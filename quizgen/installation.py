"""Makes a data folder ready. Every command does this first, so it is quick when there is nothing to do."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from jobs import disk


def prepare() -> None:
    with disk.lock(settings.DATA_DIR / "locks" / "setup"):
        settings.IMPORT_DIR.mkdir(parents=True, exist_ok=True)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
