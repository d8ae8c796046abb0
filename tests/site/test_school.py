"""The two documented ways to let a class in."""

import re
import subprocess
import threading

import pytest
import requests

from quizgen.serving import web
from tests import needs, servers
from tests.conftest import PASSWORD
from tests.servers import App, free_port


def test_the_addresses_printed_for_phones_are_admitted_and_no_others(tmp_path):
    with App(tmp_path / "data") as app:
        app.serve("--host", "0.0.0.0", "--no-worker")
        for host in re.findall(r"http://([^/]+)/", app.output):
            assert requests.get(f"{app.url}/login/", headers={"Host": host}).status_code == 200
        assert requests.get(f"{app.url}/login/", headers={"Host": "elsewhere.example"}).status_code == 400


@pytest.fixture
def proxied(tmp_path):
    """The app behind nginx, set up by the file in the docs. Yields it with a browser's session."""
    port, certificate = free_port(), tmp_path / "fullchain.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=quizgen", "-out", certificate]
    request += ["-keyout", tmp_path / "privkey.pem", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([needs.program("openssl"), *request], check=True, capture_output=True)
    with App(tmp_path / "data", QUIZGEN_PUBLIC_URL=f"https://127.0.0.1:{port}") as app:
        app.serve("--no-worker")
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
    assert "Strict-Transport-Security" in page.headers
    assert all(cookie.secure for cookie in session.cookies)
    assert requests.get(f"{app.url}/login/", allow_redirects=False).headers["Location"] == f"{url}/login/"
    assert requests.get(f"{app.url}/health/", allow_redirects=False).status_code == 200


@pytest.mark.parametrize(("proxy", "seen"), [("127.0.0.1", "192.0.2.7"), ("", "127.0.0.1")])
def test_a_forwarded_address_is_believed_only_from_the_trusted_proxy(settings, proxy, seen):
    def echo(environ, respond):
        respond("200 OK", [])
        return [environ["REMOTE_ADDR"].encode()]

    settings.TRUSTED_PROXY = proxy
    with web.bind("127.0.0.1", 0) as listener:
        server = web.create(echo, listener)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        headers = {"X-Forwarded-For": "198.51.100.1, 192.0.2.7", "Connection": "close"}
        answer = requests.get(f"http://127.0.0.1:{listener.getsockname()[1]}/", headers=headers).text
        server.trigger.pull_trigger(server.close)
        thread.join()
        server.task_dispatcher.shutdown()
    assert answer == seen
