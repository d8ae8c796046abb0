import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests import servers
from tests.servers import App

FILL = """
from datetime import UTC, datetime
from django.conf import settings
from embeddings import service
from embeddings.store import Vectors
from jobs.progress import Progress
from tests.classroom.helpers import publish, sat
from tests.corpora import wiki

teacher = User.objects.create_user("sato", password="kumo-no-ito-7", role="teacher", name="佐藤")
sat(publish(teacher), "Mai", [0, 1, 3])
wiki.import_selection(sentences=2)
file = settings.IMPORT_DIR / "vectors.txt"
file.write_text("3 2\\n猫 1 0\\n犬 0.9 0.1\\n山 0 1\\n")
service.import_vectors(Progress(), "animals", str(file))
VectorModel.objects.update(created=datetime(2020, 1, 2, 3, 4, 5, 678000, UTC))
"""
READ = """
import json
from django.conf import settings
from django.core import serializers
from django.apps import apps
ours = [model for model in apps.get_models() if model._meta.app_label != "jobs"]
rows = [json.loads(serializers.serialize("json", model.objects.order_by("pk"))) for model in ours]
words = list(VectorModel.objects.get(name="animals").vectors().words)
print(json.dumps([rows, words, len(list(Corpus.objects.get().store().documents())), settings.SECRET_KEY]))
"""


def contents(app):
    return json.loads(app.python(READ))


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A filled installation, what it holds, and its backup, made while it was serving."""
    folder = tmp_path_factory.mktemp("school")
    with App(folder / "data") as app:
        app.serve()
        app.python(FILL)
        assert app.json("backup", folder / "school.zip")["accounts"] == 2
        yield app, contents(app), folder / "school.zip"


def test_a_backup_goes_from_sqlite_into_postgresql_and_back_unchanged(school, tmp_path):
    _, original, file = school
    assert file.stat().st_mode & 0o077 == 0
    with App(tmp_path / "first", DATABASE_URL="") as first:
        first.run("restore", file)
        first.run("backup", "sqlite.zip")
    with servers.postgres() as url, App(tmp_path / "second", DATABASE_URL=url) as second:
        second.run("restore", "sqlite.zip")
        assert contents(second) == original
        second.run("backup", "postgres.zip")
        assert second.python("print(User.objects.create_user('next').pk)") == "3"
    with App(tmp_path / "third", DATABASE_URL="") as third:
        third.run("restore", "postgres.zip")
        assert contents(third) == original


def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(school, tmp_path):
    running, original, file = school
    assert "exists" in running.run("backup", file, check=False).stderr
    assert "Stop its server" in running.run("restore", file, "--replace", check=False).stderr
    with App(tmp_path / "data") as app:
        app.run("setup")
        app.python("User.objects.create_user('already-here')")
        assert "--replace" in app.run("restore", file, check=False).stderr
        previous = app.json("restore", file, "--replace")["previous_data"]
        assert contents(app) == original
        app.run("restore", previous, "--replace")
        assert app.python("print(*User.objects.all())") == "already-here"
        assert not (app.folder / "models").exists()


def test_a_damaged_or_foreign_file_changes_nothing(school, tmp_path):
    whole = school[2].read_bytes()
    middle = len(whole) // 2
    (tmp_path / "cut").write_bytes(whole[:middle])
    (tmp_path / "flipped").write_bytes(
        whole[:middle] + bytes(byte ^ 255 for byte in whole[middle : middle + 300]) + whole[middle + 300 :]
    )
    for name, members in {
        "foreign": {"a": ""},
        "empty": {"database.sqlite3": ""},
        "garbled": {"database.sqlite3": "x" * 999},
    }.items():
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for member, text in {"quizgen-backup.json": '{"format": 1}', **members}.items():
                archive.writestr(member, text)
    with App(tmp_path / "data") as app:
        app.run("setup")
        app.python("User.objects.create_user('already-here')")
        for name in ("cut", "flipped", "foreign", "empty", "garbled"):
            done = app.run("restore", name, "--replace", check=False)
            assert done.returncode == 1
            assert "damaged" in done.stderr
        assert app.python("print(*User.objects.all())") == "already-here"


def test_an_upgrade_copies_sqlite_first_and_an_older_release_keeps_off_newer_data(tmp_path):
    with App(tmp_path / "data", DATABASE_URL="") as app:
        app.run("setup")
        assert not (app.folder / "backups").exists()
        app.python("User.objects.create_user('sato')")
        app.run("migrate", "jobs", "zero")
        assert "A copy of the old one" in app.run("setup").stderr
        [copy] = (app.folder / "backups").iterdir()
        with closing(sqlite3.connect(copy)) as old:
            assert old.execute("SELECT username FROM accounts_user").fetchall() == [("sato",)]
            assert not old.execute("SELECT * FROM django_migrations WHERE app = 'jobs'").fetchall()

        with closing(sqlite3.connect(app.folder / "quizgen.sqlite3")) as database, database:
            database.execute(
                "INSERT INTO django_migrations VALUES (NULL, 'jobs', '9999_later', '2099-01-01')"
            )
        assert "newer release" in app.run("setup", check=False).stderr
