import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
import requests

from tests.conftest import PASSWORD
from tests.servers import App, free_port, is_alive, listens, wait_for


@pytest.fixture
def app(tmp_path):
    with App(tmp_path / "学校 100% data") as fresh:
        yield fresh


def health(app):
    return requests.get(f"{app.url}/health/").json()


def worker_pid(app):
    wait_for(lambda: health(app)["workers"])
    return int(app.python("print(Worker.objects.latest('started').name.split(':')[-1])"))


def web_pids(app):
    children = psutil.Process(app.process.pid).children()
    return {one.pid for one in children if any(end.laddr.port == app.port for end in one.net_connections())}


def test_a_first_start_is_safe_and_ctrl_c_stops_all_of_it(app, tmp_path, monkeypatch):
    for decoy in ("quizgen.py", "tqdm.py"):
        (tmp_path / decoy).write_text("raise SystemExit('The current folder was imported.')")
    monkeypatch.chdir(tmp_path)
    app.serve()
    page = requests.get(app.first_admin_url).text
    assert "password" in page
    for path in re.findall(r'"(/static/[^"]+)"', page):
        file = requests.get(app.url + path)
        assert file.ok and file.headers["Content-Type"].startswith(("text/", "image/svg"))
    assert "is running at http://127.0.0.1:" in app.output
    assert requests.get(app.url, headers={"Host": "elsewhere.example"}).status_code == 400
    assert (app.folder / "secret-key").stat().st_mode & 0o077 == 0
    worker = worker_pid(app)
    assert health(app)["status"] == "ok"
    assert (app.folder / "reserve").stat().st_size

    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(30) == 0
    assert not is_alive(worker)
    assert not listens(app.port)
    assert "Traceback" not in app.output
    assert not (app.folder / "quizgen.sqlite3-wal").exists()
    assert "elsewhere.example" in (app.folder / "logs" / "server.log").read_text()

    app.python("User.objects.create_user('head', role='admin')")
    assert app.serve().first_admin_url is None
    app.process.terminate()
    assert app.process.wait(30) == 0


def test_dead_processes_are_replaced_and_a_killed_server_takes_them_all_along(app):
    app.migrated().serve()
    first = worker_pid(app)
    web = wait_for(lambda: len(found := web_pids(app)) > 1 and found).pop()
    os.kill(first, signal.SIGKILL)
    os.kill(web, signal.SIGKILL)
    wait_for(lambda: not psutil.pid_exists(web))
    wait_for(lambda: worker_pid(app) != first)
    second = {worker_pid(app), *wait_for(lambda: len(found := web_pids(app)) > 1 and found)}
    app.process.kill()
    wait_for(lambda: not any(map(is_alive, second)))


def test_copies_of_a_form_that_reach_different_processes_act_once(app):
    app.migrated().serve("--no-worker")
    wait_for(lambda: len(web_pids(app)) > 1)
    page = requests.get(app.first_admin_url)
    form = dict(re.findall(r'name="(csrfmiddlewaretoken)" value="(\w+)"', page.text))
    form |= {"name": "Head", "username": "head", "password1": PASSWORD, "password2": PASSWORD}
    send = partial(requests.post, data=form, cookies=page.cookies, allow_redirects=False)
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(send, [app.first_admin_url] * 12))
    assert len({(reply.status_code, reply.cookies["sessionid"]) for reply in replies}) == 1


def test_first_runs_at_the_same_moment_do_not_collide(app):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(lambda _: app.run("setup").stdout, range(3)))) == 1
    assert app.python("print(*VectorModel.objects.all())") == "starter"


def test_a_port_in_use_is_one_line(app):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = app.migrated().run("serve", "--port", taken.getsockname()[1], check=False)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "--port" in done.stderr


def test_a_broker_that_is_down_stops_the_start_and_keeps_its_password(tmp_path):
    with App(tmp_path / "data", CELERY_BROKER_URL=f"redis://:sesame@127.0.0.1:{free_port()}/0") as app:
        done = app.migrated().run("serve", "--port", free_port(), check=False)
    assert done.returncode == 1
    assert "CELERY_BROKER_URL" in done.stderr
    assert "sesame" not in done.stderr
