"""The site for Gunicorn. Its static files are answered from memory, the least that they can cost."""

from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

from quizgen.serving import site

gateway = site.application()


@cache
def _file(path: str) -> bytes:
    return Path(finders.find(path.removeprefix("/static/"))).read_bytes()


async def application(scope, receive, send) -> None:
    if not scope["path"].startswith("/static/"):
        return await gateway(scope, receive, send)
    content = _file(scope["path"])
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % len(content))]}
    )
    await send({"type": "http.response.body", "body": content})
