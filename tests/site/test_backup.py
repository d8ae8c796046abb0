import json
import os
import re
import shutil
import signal
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests import servers
from tests.servers import App

FILL = """
from datetime import UTC, datetime
from django.conf import settings
from embeddings import service
from embeddings.store import Vectors
from common.progress import Progress
from tests.classroom.helpers import publish, sat
from tests.corpora import wiki

teacher = User.objects.create_user("sato", password="kumo-no-ito-7", role="teacher", name="佐藤")
mai = sat(publish(teacher), "Mai", [0, 1, 3]).learner
classroom = teacher.classrooms_taught.create(name="2B")
classroom.roster.create(learner=mai, name="マイ", number="007")
classroom.paper_tests.create(title="中間").marks.create(learner=mai, score="7.25", out_of=100)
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
    with App(folder / "data").migrated() as app:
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
    with App(tmp_path / "third", DATABASE_URL="").migrated() as third:
        third.run("restore", "postgres.zip")
        assert contents(third) == original


def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(school, tmp_path):
    running, original, file = school
    assert "exists" in running.run("backup", file, check=False).stderr
    assert "Stop its server" in running.run("restore", file, "--replace", check=False).stderr
    with App(tmp_path / "data").migrated() as app:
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
    with App(tmp_path / "data").migrated() as app:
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


@pytest.fixture(scope="module")
def restored(school, tmp_path_factory):
    with App(tmp_path_factory.mktemp("restored") / "data", DATABASE_URL="").migrated() as app:
        app.run("restore", school[2])
    return app.folder


@pytest.fixture
def copy(school, restored, tmp_path):
    """A stopped installation on SQLite with the school's data, and its good backup."""
    with App(shutil.copytree(restored, tmp_path / "copy"), DATABASE_URL="") as app:
        yield app, Path(shutil.copy(school[2], tmp_path / "good.zip"))


def zero_a_page(database, table):
    with closing(sqlite3.connect(database)) as opened:
        [(size,)] = opened.execute("PRAGMA page_size")
        [(page,)] = opened.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchall() or [(1,)]
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def refusal_to_replace(app, good):
    before = good.read_bytes()
    done = app.run("backup", good, "--replace", check=False)
    assert (done.returncode, good.read_bytes() == before) == (1, True)
    assert not list(good.parent.glob(".*"))
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("table", ["classroom_answer", "the header"])
def test_a_damaged_database_replaces_no_backup_and_can_be_restored_over(school, copy, table):
    app, good = copy
    zero_a_page(app.folder / "quizgen.sqlite3", table)
    damaged = (app.folder / "quizgen.sqlite3").read_bytes()
    assert "damaged" in refusal_to_replace(app, good)
    kept = Path(app.json("restore", good, "--replace")["previous_data"])
    assert contents(app) == school[1]
    assert (kept / "quizgen.sqlite3").read_bytes() == damaged


def test_any_command_says_that_the_database_is_damaged(copy):
    zero_a_page(copy[0].folder / "quizgen.sqlite3", "django_migrations")
    [line] = copy[0].run("vectors", "list", check=False).stderr.splitlines()
    assert "restore FILE --replace" in line


def test_a_backup_of_a_damaged_database_is_not_restored(copy, tmp_path):
    app, good = copy
    shutil.unpack_archive(good, tmp_path / "unpacked")
    zero_a_page(tmp_path / "unpacked" / "database.sqlite3", "classroom_answer")
    bad = shutil.make_archive(tmp_path / "bad", "zip", tmp_path / "unpacked")
    assert "damaged" in app.run("restore", bad, "--replace", check=False).stderr


def test_rows_without_their_files_replace_no_backup_and_can_be_restored_over(school, copy):
    app, good = copy
    next(app.folder.glob("corpora/*/shards/*.npy")).unlink()
    os.truncate(next(app.folder.glob("models/*/vectors.npy")), 130)
    assert re.search("files of .+, animals are missing", refusal_to_replace(app, good))
    app.run("restore", good, "--replace")
    assert contents(app) == school[1]


def test_a_mistyped_or_empty_data_folder_replaces_no_backup(school, tmp_path):
    good = Path(shutil.copy(school[2], tmp_path / "good.zip"))
    with App(tmp_path / "dtaa") as app:
        assert "QUIZGEN_DATA_DIR" in app.run("backup", "new.zip", check=False).stderr
        app.migrated().run("setup")
        assert "holds no data" in refusal_to_replace(app, good)


KILLED = """
import os, pkgutil, signal
from django.core.management import call_command
owner, name, calls = pkgutil.resolve_name({owner!r}), {name!r}, []
real = getattr(owner, name)
def dying(*arguments, **options):
    calls.append(real(*arguments, **options))
    if len(calls) == {after}:
        os.kill(os.getpid(), signal.SIGKILL)
    return calls[-1]
setattr(owner, name, dying)
call_command(*{command!r})
"""


def kill(app, command, function, after):
    owner, _, name = function.rpartition(".")
    code = KILLED.format(owner=owner, name=name, after=after, command=list(map(str, command)))
    assert app.run("shell", "-v0", "-c", code, check=False).returncode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("function", "after"),
    [("quizgen.backup.rows.load", 1), ("shutil.move", 1), ("pathlib.Path.replace", 2)],
    ids=["rows", "moving out", "moving in"],
)
def test_a_restore_that_is_killed_is_finished_by_the_next_command(school, copy, function, after):
    app, good = copy
    app.python("User.objects.create_user('later')")
    (app.folder / "secret-key").unlink()
    kill(app, ["restore", good, "--replace"], function, after)
    assert "interrupted" in app.run("backup", "next.zip").stderr
    assert contents(app) == school[1]


def test_a_backup_that_is_killed_leaves_no_draft(copy):
    app, good = copy
    before = good.read_bytes()
    kill(app, ["backup", good, "--replace"], "zipfile.ZipFile.write", 2)
    servers.wait_for(lambda: not list(good.parent.glob(".*")))
    assert good.read_bytes() == before


def test_a_backup_takes_no_room_in_the_data_folder(copy):
    app, _ = copy
    (app.folder / "reserve").unlink()
    shutil.rmtree(app.folder / "work")

    def written():
        files = [path for path in app.folder.rglob("*") if path.is_file() and path.stat().st_size]
        return {path: path.stat().st_mtime_ns for path in files}, (app.folder / "work").exists()

    before = written()
    app.run("backup", "elsewhere.zip")
    assert written() == before


def test_an_upgrade_copies_postgresql_first_and_the_copy_can_be_restored(tmp_path):
    with servers.postgres() as url, App(tmp_path / "data", DATABASE_URL=url) as app:
        app.run("setup")
        app.python("User.objects.create_user('sato')")
        app.run("migrate", "classroom", "zero")
        app.run("migrate", "accounts", "0001")
        before = set(app.folder.glob("backups/*"))
        assert "A copy of the old one" in app.run("setup").stderr
        [old] = set(app.folder.glob("backups/*")) - before
        with App(app.folder, DATABASE_URL=f"sqlite:///{old}") as on_the_copy:
            on_the_copy.run("backup", "old.zip")
        with App(app.folder, DATABASE_URL=servers.new_database(url)) as fresh:
            fresh.run("restore", "old.zip", "--replace")
            assert fresh.python("print(*User.objects.all())") == "sato"


@pytest.mark.parametrize("harm", ["database", "corpus.json", "articles.npy", "*.text.jsonl.gz"])
def test_a_lost_database_or_a_blanked_corpus_does_not_replace_a_backup(restored, tmp_path, harm):
    with App(shutil.copytree(restored, tmp_path / "copy"), DATABASE_URL="") as app:
        app.run("backup", tmp_path / "good.zip")
        good = (tmp_path / "good.zip").read_bytes()
        if harm == "database":
            for file in app.folder.glob("*.sqlite3*"):
                file.unlink()
            app.migrated()
        for file in (app.folder / "corpora").rglob(harm):
            file.write_bytes(bytes(file.stat().st_size))
        assert app.run("backup", tmp_path / "good.zip", "--replace", check=False).returncode
        assert (tmp_path / "good.zip").read_bytes() == good
