"""The ASGI application: it waits for the network itself, and gives Django one of a lane's threads.

Django's own ASGI handler starts a thread and a database connection for every request, and has no lanes.
"""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterable
from contextlib import closing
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
            await self._answer(environ, receive, send)

    async def _answer(self, environ: dict[str, Any], receive: Receive, send: Send) -> None:
        lane, pieces = self._lanes.of(environ["PATH_INFO"]), self._reply(environ)
        start, first = await lane.run(pieces.__next__)
        await send(start)
        await send(first)
        if not first["more_body"]:
            return
        # Nothing more arrives from a visitor, except word that they have gone.
        gone = asyncio.ensure_future(receive())
        try:
            more = environ["REQUEST_METHOD"] != "HEAD"
            while more and not gone.done():
                _, piece = await lane.run(pieces.__next__)
                await asyncio.wait_for(send(piece), arrival.SILENCE_SECONDS)
                more = piece["more_body"]
        finally:
            gone.cancel()
            await lane.run(pieces.close)

    def _reply(self, environ: dict[str, Any]) -> Generator[tuple[Message, Message], None, None]:
        """A page is one piece. A long download is many, and holds no thread while they are sent."""
        start: Message = {}
        content = bytearray()
        response = self._site(environ, lambda status, headers: start.update(_start(int(status[:3]), headers)))
        with closing(response):
            for chunk in response:
                content += chunk
                if len(content) >= PIECE_BYTES and response.streaming:
                    yield start, _body(bytes(content), more=True)
                    content.clear()
        yield start, _body(bytes(content), more=False)


def _start(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def _body(content: bytes, more: bool) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}
