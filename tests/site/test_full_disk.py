import os
import sqlite3

import pytest
from django.db import OperationalError, connection

from common import disk
from tests.classroom.helpers import Sitter, publish


class Disk:
    """Has only the room that the reserve has given back, less what something else has `taken`."""

    taken = 0

    def free(self):
        return max(0, disk.RESERVE_BYTES - reserve() - self.taken)

    def write(self, execute, sql, *rest):
        if sql.lstrip().startswith(("UPDATE", "WITH", "INSERT")) and not self.free():
            raise OperationalError("disk I/O error")
        return execute(sql, *rest)


def reserve():
    return disk.size(disk.settings.DATA_DIR / "reserve")


@pytest.fixture
def sitter(teacher):
    return Sitter(publish(teacher))


@pytest.fixture
def full(sitter, monkeypatch):
    disk.keep_reserve()
    full = Disk()
    monkeypatch.setattr(disk, "free", full.free)
    with connection.execute_wrapper(full.write):
        yield full


def test_an_answer_is_saved_in_the_reserve_s_room(sitter, full):
    assert sitter.answer(0).status_code == 200
    assert (sitter.score, reserve()) == (1, disk.RESERVE_BYTES // 2)


def test_a_learner_starts_in_the_reserve_s_room(sitter, full):
    assert Sitter(sitter.attempt.quiz, "Linh").attempt.is_running


def test_with_the_reserve_spent_an_answer_is_refused_so_that_the_page_keeps_it(sitter, full):
    full.taken = disk.RESERVE_BYTES
    assert sitter.answer(0).status_code == 507


def test_health_tells_of_a_disk_that_lives_on_its_reserve(client, full):
    health = client.get("/health/").json()
    assert (health["status"], health["disk"]) == ("degraded", "low")


def test_health_is_down_when_sqlite_can_save_nothing(client, full, settings):
    full.taken = disk.RESERVE_BYTES
    os.truncate(settings.DATA_DIR / "reserve", 0)
    health = client.get("/health/")
    assert health.json()["disk"] == "full"
    assert health.status_code == (503 if connection.vendor == "sqlite" else 200)


def test_the_reserve_is_taken_again_some_time_after_room_was_made(client, db, settings):
    disk.keep_reserve()
    disk.release_reserve()
    client.get("/login/")
    assert reserve() < disk.RESERVE_BYTES
    os.utime(settings.DATA_DIR / "reserve", (0, 0))
    client.get("/login/")
    assert reserve() == disk.RESERVE_BYTES


def test_sqlite_s_own_word_for_a_full_disk_is_understood():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as caught:
        database.execute("CREATE TABLE answers (choice)")
    database.close()
    error = OperationalError()
    assert not disk.is_full(error)
    error.__cause__ = caught.value
    assert disk.is_full(error)
