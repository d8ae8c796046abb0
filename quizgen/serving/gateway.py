"""The ASGI application: it waits for the network itself, and gives Django one of a lane's threads.

Django's own ASGI handler starts a thread and a database connection for every request, and has no lanes.
"""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from quizgen.serving import arrival
from quizgen.serving.arrival import Message, Receive
from quizgen.serving.lanes import Lanes

Send = Callable[[Message], Awaitable[None]]

PIECE_BYTES = 2**20


class Gateway:
    def __init__(self, site: Callable[..., Any]) -> None:
        self._site, self._lanes = site, Lanes()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(PIECE_BYTES) as body:
            try:
                environ = await arrival.whole_request(scope, receive, body)
            except arrival.Refused as refusal:
                status, reason = refusal.args
                await send(_start(status, [("Content-Type", "text/plain"), ("Connection", "close")]))
                return await send(_body(reason.encode(), more=False))
            in_lane = partial(asyncio.get_running_loop().run_in_executor, self._lanes.of(scope["path"]))
            pieces, more = self._reply(environ), True
            try:
                while more:
                    for message in await in_lane(next, pieces):
                        await send(message)
                    more = message["more_body"]
            finally:
                if more:
                    await in_lane(pieces.close)

    def _reply(self, environ: dict[str, Any]) -> Generator[list[Message], None, None]:
        """A page is one piece. A long download is many, and holds no thread while they are sent."""
        unsent: list[Message] = []
        content = bytearray()
        response = self._site(
            environ, lambda status, headers: unsent.append(_start(int(status[:3]), headers))
        )
        with closing(response):
            for chunk in response:
                content += chunk
                if len(content) >= PIECE_BYTES:
                    yield [*unsent, _body(bytes(content), more=True)]
                    unsent.clear()
                    content.clear()
        yield [*unsent, _body(bytes(content), more=False)]


def _start(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def _body(content: bytes, more: bool) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}
