import hashlib
import random

import pytest

from common import download
from common.errors import Outage, UserError
from common.progress import Progress
from tests.common.file_server import FileServer

CONTENT = random.Random(1).randbytes(300_000)
SHA1 = f"sha1:{hashlib.sha1(CONTENT).hexdigest()}"


class Counting(Progress):
    done = total = 0

    def phase(self, name, total=None):
        self.total = total

    def advance(self, done=1):
        self.done += done


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(download.Client, "wait", lambda self, seconds: asked.append(seconds))
    return asked


@pytest.fixture
def server(settings, waits):
    settings.DOWNLOAD_HOSTS = ["127.0.0.1"]
    with FileServer({"/file": CONTENT}) as running:
        yield running


@pytest.fixture
def fetch(server, tmp_path):
    def fetched(path="/file", progress=None, **options):
        return download.fetch(
            server.url + path, tmp_path / "file", progress or Progress(), **options
        ).read_bytes()

    return fetched


def test_dropped_connections_resume_where_they_stopped(server, fetch):
    server.faults = [("drop", 20_000)] * 12
    progress = Counting()
    assert fetch(progress=progress, checksum=SHA1) == CONTENT
    assert server.bytes_sent == progress.done == progress.total == len(CONTENT)


def test_a_server_that_ignores_range_still_gives_the_right_file(server, fetch):
    server.honours_range = False
    server.faults = [("drop", 100_000)]
    progress = Counting()
    assert fetch(progress=progress) == CONTENT
    assert progress.done == len(CONTENT)


def test_429_is_waited_out_for_as_long_as_the_server_asks(server, fetch, waits):
    server.faults = [("status", 429, {"Retry-After": "45"}), ("status", 503, {"Retry-After": "soon"})]
    assert fetch() == CONTENT
    assert waits == [45, 2]


def test_a_download_that_gave_up_resumes_on_retry(server, fetch, tmp_path):
    server.faults = [("drop", 100_000), *[("status", 503, {})] * len(download.PAUSES_SECONDS)]
    with pytest.raises(Outage, match="HTTP 503"):
        fetch()
    assert not (tmp_path / "file").exists()
    assert fetch() == CONTENT
    assert server.bytes_sent == len(CONTENT)


def test_a_file_that_changed_meanwhile_is_fetched_whole(server, fetch):
    server.faults = [("drop", 100_000), ("status", 403, {})]
    with pytest.raises(Outage, match="HTTP 403"):
        fetch()
    server.files["/file"] = CONTENT[::-1]
    assert fetch() == CONTENT[::-1]


def test_a_whole_part_left_by_a_crash_is_only_verified(server, fetch, tmp_path):
    (tmp_path / "file.part").write_bytes(CONTENT)
    assert fetch(checksum=SHA1) == CONTENT
    assert server.bytes_sent == 0


@pytest.mark.parametrize("length", [1000, 400_000])
def test_a_damaged_part_is_replaced(fetch, tmp_path, length):
    (tmp_path / "file.part").write_bytes(b"x" * length)
    assert fetch(checksum=SHA1) == CONTENT


def test_a_wrong_checksum_leaves_no_file(fetch, tmp_path):
    with pytest.raises(Outage, match="checksum"):
        fetch(checksum="sha1:" + "0" * 40)
    assert not (tmp_path / "file").exists()


def test_a_file_longer_than_announced_is_refused(fetch):
    with pytest.raises(Outage, match="larger"):
        fetch(size=1000)


def test_disk_space_is_checked_before_writing(fetch, monkeypatch):
    monkeypatch.setattr("common.disk.free", lambda: 1000)
    with pytest.raises(Outage, match="disk space"):
        fetch()


def test_a_missing_file_is_named_and_not_asked_for_again(server, fetch):
    with pytest.raises(download.NotFound, match="/absent"):
        fetch("/absent")
    assert len(server.requests) == 1


def test_a_redirect_is_followed_only_to_a_configured_host(server, fetch, settings):
    elsewhere = ("status", 302, {"Location": server.url.replace("127.0.0.1", "localhost") + "/file"})
    server.faults = [elsewhere]
    with pytest.raises(UserError, match="Downloads from localhost are not allowed"):
        fetch()
    assert len(server.requests) == 1
    settings.DOWNLOAD_HOSTS = ["127.0.0.1", "localhost"]
    server.faults = [elsewhere]
    assert fetch() == CONTENT


def test_requests_say_who_is_asking(server, fetch, settings):
    settings.CONTACT = "admin@school.example"
    fetch()
    agent = server.requests[0][1]["User-Agent"]
    assert agent.startswith("quizgen")
    assert "admin@school.example" in agent
