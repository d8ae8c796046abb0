import errno

import pytest
from django.db import OperationalError
from django.test import Client

from quizgen.middleware import limits
from tests.servers import free_port


def test_anyone_can_read_the_notices(client, db):
    text = client.get("/notices/").text
    assert '<a href="https://www.edrdg.org/edrdg/licence.html">' in text
    assert "WordNet 3.0 Copyright 2006" in text


def test_health_tells_a_missing_broker_from_a_missing_database(client, db, settings, monkeypatch):
    settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{free_port()}/0"
    assert client.get("/health/").json() == {
        "status": "degraded",
        "database": True,
        "broker": False,
        "workers": 0,
    }
    monkeypatch.setattr("jobs.models.WorkerQuerySet.count", _no_database)
    assert client.get("/health/").status_code == 503


def _no_database(*_):
    raise OperationalError("secret detail")


def test_error_pages_explain_and_give_nothing_away(db, learner, admin, monkeypatch):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    client.force_login(learner)
    pages = [client.get("/absent/"), client.get("/jobs/"), client.post("/logout/"), client.get("/?q=%00")]
    client.force_login(admin)
    monkeypatch.setattr("jobs.service.recover", _no_database)
    pages.append(client.get("/jobs/"))
    assert [page.status_code for page in pages] == [404, 403, 403, 400, 500]
    assert all("Go to the home page" in page.text and "secret" not in page.text for page in pages)


@pytest.mark.parametrize(("user", "status"), [("teacher", 413), ("admin", 200)])
def test_only_an_admin_may_send_a_large_upload(client, db, request, monkeypatch, user, status):
    monkeypatch.setattr(limits, "MAX_REQUEST_BYTES", 1000)
    client.force_login(request.getfixturevalue(user))
    assert client.post("/corpora/import/", {"name": "x" * 2000}).status_code == status


def test_a_full_disk_is_called_so(client, admin, monkeypatch):
    def write():
        raise OSError(errno.ENOSPC, "No space left on device")

    client.force_login(admin)
    monkeypatch.setattr("jobs.service.recover", write)
    page = client.get("/jobs/")
    assert page.status_code == 507
    assert "disk is full" in page.text
