"""Makes every form act once: a submission that comes again gets the reply that the first one got.

Replies hold session keys and one-time links, so they are kept in the web server's memory and nowhere else.
"""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass
from http.cookies import SimpleCookie
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.utils.encoding import escape_uri_path

from quizgen.accounts.models import Failure

KEPT_SECONDS = 600
MAX_KEPT = 2000
SENT_COOKIE = "sent"


@dataclass
class Reply:
    fingerprint: str
    browsers: set[tuple[str, ...]]
    content: bytes
    status: int
    headers: dict[str, str]
    cookies: SimpleCookie
    made: float

    def again(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        response.cookies = deepcopy(self.cookies)
        return response


class Replies:
    """The last reply to each form, and the turns that copies of one submission take."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_form: dict[str, Reply] = {}
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def turn(self, fingerprint: str) -> threading.Semaphore:
        with self._lock:
            return self._turns.setdefault(fingerprint, threading.Semaphore())

    def find(self, form: str) -> Reply | None:
        with self._lock:
            while self._by_form:
                name, oldest = next(iter(self._by_form.items()))
                if len(self._by_form) <= MAX_KEPT and time.monotonic() - oldest.made < KEPT_SECONDS:
                    break
                del self._by_form[name]
            return self._by_form.get(form)

    def keep(self, form: str, reply: Reply) -> None:
        with self._lock:
            self._by_form.pop(form, None)
            self._by_form[form] = reply


_replies = Replies()


class Submission:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.form = self.fingerprint = ""
        self.wrote = False

    def begin(self, until_replied: ExitStack) -> HttpResponse | None:
        """Waits for any copy that is under way. Returns the reply if this is a repeat."""
        form = _form_name(self.request)
        if not form:
            return None
        self.fingerprint = _fingerprint(self.request, form)
        until_replied.enter_context(_replies.turn(self.fingerprint))
        reply = _replies.find(form)
        if (
            reply
            and reply.fingerprint == self.fingerprint
            and _browser(self.request.COOKIES) in reply.browsers
        ):
            return reply.again()
        if self.request.COOKIES.get(SENT_COOKIE) == self.fingerprint:
            return render(self.request, "already_sent.html", status=409)
        self.form = form
        until_replied.enter_context(connection.execute_wrapper(self._note_write))
        return None

    def _note_write(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        # A wrong password is counted in the database, and is still a form that failed.
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and Failure._meta.db_table not in sql:
            self.wrote = True
        return execute(sql, *arguments)

    def end(self, response: HttpResponse) -> None:
        """Keeps the reply if the form acted. One that was refused may be sent again."""
        redirects = response.status_code in (302, 303)
        shows_result = response.status_code == 200 and self.wrote and not response.streaming
        if not self.form or not (redirects or shows_result):
            return
        if shows_result and "HX-Request" not in self.request.headers:
            # Reloading such a page sends its form again, perhaps after we have forgotten the reply.
            response.set_cookie(
                SENT_COOKIE,
                self.fingerprint,
                path=escape_uri_path(self.request.path),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        # Logging in changes the cookies, and a repeat may leave before or after the browser hears of it.
        before = self.request.COOKIES
        after = before | {name: cookie.value for name, cookie in response.cookies.items()}
        reply = Reply(
            self.fingerprint,
            {_browser(before), _browser(after)},
            response.content,
            response.status_code,
            dict(response.headers),
            deepcopy(response.cookies),
            time.monotonic(),
        )
        _replies.keep(self.form, reply)


def _form_name(request: HttpRequest) -> str:
    """forms.js names each showing of a form. Without it the CSRF token serves, being new on every page."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return request.POST.get("submission", "")[:100] or (token if len(token) == CSRF_TOKEN_LENGTH else "")


def _fingerprint(request: HttpRequest, form: str) -> str:
    fields = [entry for entry in request.POST.lists() if entry[0] != "csrfmiddlewaretoken"]
    files = []
    for field in request.FILES:
        for file in request.FILES.getlist(field):
            digest = hashlib.sha256()
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
            files.append([field, file.name, digest.hexdigest()])
    sent = json.dumps([form, request.get_full_path(), fields, files])
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _browser(cookies: dict[str, str]) -> tuple[str, ...]:
    return tuple(cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME))


class ActOnceMiddleware:
    """Stands outside the middleware that sets cookies, so that a repeated log-in gets them too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        submission = Submission(request)
        with ExitStack() as until_replied:
            request.begin_submission = lambda: submission.begin(until_replied)
            try:
                response = self.get_response(request)
            finally:
                del request.begin_submission
            submission.end(response)
        return response

    def process_view(self, request: Any, *_: Any) -> HttpResponse | None:
        # Only now has the request's size been checked, so that its body may be read.
        return request.begin_submission() if request.method == "POST" else None
