"""Writes this release's data folder and backup, for later ones to open: `python -m tests.site.freeze`.

Once a release is out, its files are never written again.
"""

import secrets
import shutil
import tempfile
from pathlib import Path

from quizgen import VERSION
from tests.servers import App

RELEASES = Path(__file__).with_name("releases")
NAME = "ひまわり"
PASSWORD = "frozen-for-tests"

FILL = f"""
from django.db import connection
from django.test.utils import setup_test_environment
from tests.site import everything

setup_test_environment()
school = everything.build({NAME!r})
school.people["teacher"].set_password({PASSWORD!r})
school.people["teacher"].save()
Session.objects.all().delete()
Job.objects.active().update(status="cancelled")
connection.cursor().execute("VACUUM")
"""


def freeze():
    with tempfile.TemporaryDirectory() as scratch, App(Path(scratch, "data"), DATABASE_URL="") as app:
        app.run("setup")
        app.python(FILL)
        (app.folder / "secret-key").unlink()
        app.environment["QUIZGEN_SECRET_KEY"] = secrets.token_urlsafe(50)
        app.run("backup", RELEASES / "backups" / f"{VERSION}.zip", "--replace")
        shutil.rmtree(app.folder / "locks")
        shutil.rmtree(app.folder / "replies", ignore_errors=True)
        shutil.make_archive(str(RELEASES / VERSION), "zip", app.folder)


if __name__ == "__main__":
    freeze()
