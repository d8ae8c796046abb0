"""Reads a request from the web server (ASGI) into what Django takes (WSGI)."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import IO, Any

from django.conf import settings

from quizgen.middleware import limits

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

SILENCE_SECONDS = 120


class Refused(Exception):
    """With an HTTP status and a reason."""


async def whole_request(scope: Message, receive: Receive, body: IO[bytes]) -> dict[str, Any]:
    """Waits for all of the body, so that a slow phone holds no thread and half a form is never acted on."""
    environ = _environ(scope)
    promised = int(environ.get("CONTENT_LENGTH", 0))
    more = True
    while more:
        if max(promised, body.tell()) > settings.MAX_UPLOAD_BYTES + limits.MAX_REQUEST_BYTES:
            raise Refused(413, "This is larger than QUIZGEN_MAX_UPLOAD_MB allows.")
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
            body.write(message.get("body", b""))
        except TimeoutError:
            raise Refused(408, "The request stopped arriving. Send it again.") from None
        except OSError:
            raise Refused(507, "The server has no room for this upload.") from None
        more = message.get("more_body", False)
    if message["type"] != "http.request" or body.tell() < promised:
        raise Refused(400, "Only part of the request arrived.")
    environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
    body.seek(0)
    return environ


def _environ(scope: Message) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": "/" + scope["path"].lstrip("/").encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # With an underscore it could pass for a header that the proxy sets.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            text, joint = value.decode("latin-1"), "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + joint + text if key in environ and key.startswith("HTTP_") else text
    if settings.TRUSTED_PROXY in ("*", environ["REMOTE_ADDR"]):
        # Only the last value is the proxy's own. A visitor can write the others.
        address, scheme = (
            environ.get(f"HTTP_X_FORWARDED_{name}", "").rpartition(",")[2].strip()
            for name in ("FOR", "PROTO")
        )
        environ["REMOTE_ADDR"] = address or environ["REMOTE_ADDR"]
        environ["wsgi.url_scheme"] = "https" if scheme.lower() == "https" else "http"
    return environ
