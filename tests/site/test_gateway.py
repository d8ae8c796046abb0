"""The way from the web server to Django."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen.middleware import limits
from quizgen.serving import arrival, gateway


@pytest.fixture(autouse=True)
def _switch_interval_restored():
    interval = sys.getswitchinterval()
    yield
    sys.setswitchinterval(interval)


class Reply(list):
    streaming, closed = True, False

    def close(self):
        self.closed = True


def echo(environ, respond):
    respond("200 OK", [])
    told = [environ["REMOTE_ADDR"], environ["wsgi.url_scheme"], environ["CONTENT_LENGTH"]]
    return Reply([" ".join(told).encode(), b" ", environ["wsgi.input"].read()])


def run(coroutine):
    """In a thread of its own: after a browser test, Playwright's loop is running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def ask(app, path="/", messages=({},), **headers):
    """The status and the pieces of the reply. After `messages` the visitor falls silent."""
    scope = {"method": "POST", "path": path, "query_string": b""}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 5000)}
    scope["headers"] = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    arriving, sent = asyncio.Queue(), asyncio.Queue()
    for message in messages:
        arriving.put_nowait({"type": "http.request"} | message)
    await app(scope, arriving.get, sent.put)
    start, *pieces = (sent.get_nowait() for _ in range(sent.qsize()))
    return start["status"], [piece["body"] for piece in pieces]


@pytest.mark.parametrize(
    ("crowded", "others"),
    [
        ("/q/abc/", ["/attempts/7/answer/", "/quizzes/", "/login/"]),
        ("/questions/make/", ["/attempts/7/answer/", "/q/abc/", "/login/", "/learn/study/"]),
    ],
)
def test_a_queue_in_one_lane_holds_up_no_other(crowded, others):
    rush_is_over = threading.Event()

    def site(environ, respond):
        if environ["PATH_INFO"] == crowded:
            rush_is_over.wait()
        return echo(environ, respond)

    async def rush():
        app = gateway.Gateway(site)
        waiting = asyncio.gather(*(ask(app, crowded) for _ in range(50)))
        try:
            served = [await asyncio.wait_for(ask(app, path), 30) for path in others]
        finally:
            rush_is_over.set()
        return served + await waiting

    assert [status for status, _ in run(rush())] == [200] * (50 + len(others))


def test_requests_that_are_still_arriving_hold_no_thread():
    async def crowd():
        app = gateway.Gateway(echo)
        slow = [asyncio.create_task(ask(app, "/q/abc/", [{"more_body": True}])) for _ in range(50)]
        return await asyncio.wait_for(asyncio.create_task(ask(app, "/q/abc/")), 30), slow

    assert run(crowd())[0][0] == 200


def test_a_body_sent_in_chunks_arrives_whole_with_its_length():
    chunks = [{"body": b"a=1", "more_body": True}, {"body": b"&b=2"}]
    assert run(ask(gateway.Gateway(echo), messages=chunks)) == (200, [b"127.0.0.1 http 7 a=1&b=2"])


@pytest.mark.parametrize(
    ("messages", "headers", "status"),
    [
        ([{"body": b"a=1", "more_body": True}, {"type": "http.disconnect"}], {}, 400),
        ([{"body": b"a=1"}], {"content_length": "7"}, 400),
        ([{"body": b"a=1", "more_body": True}], {}, 408),
        ([], {"content_length": "11"}, 413),
        ([{"body": b"x" * 11, "more_body": True}], {}, 413),
    ],
)
def test_part_of_a_request_or_too_much_never_reaches_the_site(
    settings, monkeypatch, messages, headers, status
):
    settings.MAX_UPLOAD_BYTES = 10
    monkeypatch.setattr(limits, "MAX_REQUEST_BYTES", 0)
    monkeypatch.setattr(arrival, "SILENCE_SECONDS", 0.01)
    assert run(ask(gateway.Gateway(pytest.fail), messages=messages, **headers))[0] == status


@pytest.mark.parametrize("visitor_leaves", [False, True])
def test_a_long_download_is_sent_in_pieces_until_its_visitor_leaves(monkeypatch, visitor_leaves):
    download = Reply([b"ab"] * 41)

    def site(environ, respond):
        respond("200 OK", [])
        return download

    monkeypatch.setattr(gateway, "PIECE_BYTES", 4)
    messages = [{}, *[{"type": "http.disconnect"}] * visitor_leaves]
    _, pieces = run(ask(gateway.Gateway(site), messages=messages))
    assert pieces == ([b"abab"] * 2 if visitor_leaves else [b"abab"] * 20 + [b"ab"])
    assert download.closed


@pytest.mark.parametrize(
    ("proxy", "seen"),
    [
        ("127.0.0.1", b"192.0.2.7 https"),
        ("*", b"192.0.2.7 https"),
        ("192.0.2.1", b"127.0.0.1 http"),
        ("", b"127.0.0.1 http"),
    ],
)
def test_only_the_trusted_proxy_is_believed_and_only_for_what_it_wrote(settings, proxy, seen):
    settings.TRUSTED_PROXY = proxy
    headers = {"x_forwarded_for": "198.51.100.1, 192.0.2.7", "x_forwarded_proto": "https"}
    assert run(ask(gateway.Gateway(echo), **headers))[1][0].startswith(seen)
