"""Makes every form act once: a submission that comes again gets the reply that the first one got."""

import hashlib
import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.utils.encoding import escape_uri_path

from quizgen.accounts.models import Failure
from quizgen.middleware import replies

SENT_COOKIE = "sent"


class Submission:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.fingerprint = ""
        self.slot: replies.Slot | None = None
        self.wrote = False

    def begin(self, until_replied: ExitStack) -> HttpResponse | None:
        """Waits for any copy that is under way. Returns the reply if this is a repeat."""
        form = _form_name(self.request)
        if not form:
            return None
        self.fingerprint = _fingerprint(self.request, form)
        slot = until_replied.enter_context(replies.turn(form))
        kept = slot.read()
        if (
            kept
            and kept["fingerprint"] == self.fingerprint
            and _browser(self.request.COOKIES) in kept["browsers"]
        ):
            return _unpacked(kept["response"])
        if self.request.COOKIES.get(SENT_COOKIE) == self.fingerprint:
            return render(self.request, "already_sent.html", status=409)
        self.slot = slot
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
        if not self.slot or not (redirects or shows_result):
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
        browsers = [_browser(before), _browser(after)]
        self.slot.write(
            {"fingerprint": self.fingerprint, "browsers": browsers, "response": _packed(response)}
        )


def _packed(response: HttpResponse) -> dict[str, Any]:
    return {
        "content": response.content.decode("latin-1"),
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [[name, cookie.value, dict(cookie)] for name, cookie in response.cookies.items()],
    }


def _unpacked(kept: dict[str, Any]) -> HttpResponse:
    response = HttpResponse(kept["content"].encode("latin-1"), status=kept["status"], headers=kept["headers"])
    for name, value, attributes in kept["cookies"]:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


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


def _browser(cookies: dict[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]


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
