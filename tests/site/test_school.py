"""The two documented ways to let a class in."""

import io
import re
import subprocess

import pytest
import requests

from jobs import broker
from jobs.outcome import Outcome
from quizgen import environment
from quizgen.management.commands import serve
from tests import needs, servers
from tests.conftest import PASSWORD
from tests.servers import App, free_port


def test_the_addresses_printed_for_phones_are_admitted_and_no_others(tmp_path):
    with App(tmp_path / "data") as app:
        app.migrated().serve("--host", "0.0.0.0", "--no-worker")
        for host in re.findall(r"http://([^/]+)/", app.output):
            assert requests.get(f"{app.url}/login/", headers={"Host": host}).status_code == 200
        assert requests.get(f"{app.url}/login/", headers={"Host": "elsewhere.example"}).status_code == 400


def certificate_for(name, folder):
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=quizgen"]
    request += ["-out", folder / "fullchain.pem", "-keyout", folder / "privkey.pem"]
    request += ["-addext", f"subjectAltName={name}"]
    subprocess.run([needs.program("openssl"), *request], check=True, capture_output=True)
    return folder / "fullchain.pem"


@pytest.mark.parametrize(
    ("name", "trusted", "accepted"),
    [("IP:127.0.0.1", True, True), ("IP:127.0.0.1", False, False), ("DNS:other.example", True, False)],
)
def test_rediss_needs_a_trusted_certificate_for_its_host(
    settings, monkeypatch, tmp_path, name, trusted, accepted
):
    port, certificate = free_port(), certificate_for(name, tmp_path)
    redis = [needs.program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", 0, "--save", ""]
    redis += ["--tls-port", port, "--tls-auth-clients", "no"]
    redis += ["--tls-cert-file", certificate, "--tls-key-file", tmp_path / "privkey.pem"]
    monkeypatch.setenv("BROKER", f"rediss://127.0.0.1:{port}/0" + f"?ssl_ca_certs={certificate}" * trusted)
    settings.CELERY_BROKER_URL = environment.broker("BROKER", tmp_path)
    with servers.running(redis, port, cwd=tmp_path, stdout=subprocess.DEVNULL):
        assert (Outcome.of(broker.check).kind == "done") == accepted


@pytest.mark.parametrize(("mode", "reachable"), [("nat", False), ("mirrored", True)])
def test_under_wsl_only_an_address_that_phones_can_reach_is_offered(
    db, monkeypatch, tmp_path, mode, reachable
):
    (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
    (tmp_path / "wslinfo").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("platform.release", lambda: "6.6.87.2-microsoft-standard-WSL2")
    printed = io.StringIO()
    serve.Command(stdout=printed)._announce(["http://127.0.0.1:8000", "http://172.20.1.2:8000"], None)
    assert ("can open http://172.20.1.2:8000" in printed.getvalue()) == reachable
    assert ("connectaddress=172.20.1.2" in printed.getvalue()) != reachable


@pytest.fixture
def proxied(tmp_path):
    """The app behind nginx, set up by the file in the docs. Yields it with a browser's session."""
    port, certificate = free_port(), certificate_for("IP:127.0.0.1", tmp_path)
    with App(tmp_path / "data", QUIZGEN_PUBLIC_URL=f"https://127.0.0.1:{port}") as app:
        app.migrated().serve("--no-worker")
        site = (needs.ROOT / "docs" / "nginx.conf").read_text().replace("/etc/ssl/quizgen", str(tmp_path))
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            "http://127.0.0.1:8000", app.url
        )
        folders = "".join(
            f"{kind}_temp_path {tmp_path}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr; events {{}}\n"
            f"http {{ access_log off; {folders}\n{site} }}"
        )
        nginx = [needs.program("nginx", "/usr/sbin/nginx"), "-c", tmp_path / "nginx.conf"]
        with servers.running(nginx, port), requests.Session() as session:
            session.trust_env, session.verify = False, str(certificate)
            yield app, session, f"https://127.0.0.1:{port}"


def test_behind_an_https_proxy_logging_in_works_and_plain_http_is_sent_there(proxied):
    app, session, url = proxied
    assert app.first_admin_url.startswith(url)
    app.python(f"User.objects.create_user('head', password={PASSWORD!r}, role='admin')")
    session.get(f"{url}/login/")
    form = {"username": "head", "password": PASSWORD, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    page = session.post(f"{url}/login/?next=/jobs/", form, headers={"Origin": url})
    assert page.url == f"{url}/jobs/"
    assert re.fullmatch(r"max-age=\d+", page.headers["Strict-Transport-Security"])
    assert all(cookie.secure for cookie in session.cookies)
    assert requests.get(f"{app.url}/login/", allow_redirects=False).headers["Location"] == f"{url}/login/"
    assert requests.get(f"{app.url}/health/", allow_redirects=False).status_code == 200
