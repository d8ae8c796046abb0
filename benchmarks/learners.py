"""Simulated learners, who send the requests that a phone's browser sends."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

PAUSE = 2.0
TIMEOUT = 60
# As in attempt.js: a timed attempt asks for its deadline this often.
SYNC_EVERY = 30


class UnexpectedReply(Exception):
    pass


@dataclass
class Record:
    acknowledged: dict[tuple[int, int], int] = field(default_factory=dict)  # (attempt, position) → pick
    save_seconds: list[float] = field(default_factory=list)
    start_seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    retries: int = 0


class Browser:
    """One kept-alive connection with cookies. A full HTTP client would take the server's cores."""

    def __init__(self, port: int, timeout: float | None = TIMEOUT) -> None:
        self.port, self.timeout = port, timeout
        self.cookies: dict[str, str] = {}
        self.cached: set[str] = set()
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, path: str, form: dict | None = None, header: str = "") -> tuple[str, str]:
        """The body, and where a redirect leads."""
        try:
            async with asyncio.timeout(self.timeout):
                head, body = await self._exchange(path, form, header)
        except (OSError, EOFError):
            self.close()
            raise
        if head[9:12] not in ("200", "302"):
            raise UnexpectedReply(f"{head[9:12]} from {path}")
        self.cookies.update(re.findall(r"(?i)Set-Cookie: +(\w+)=([^;]*)", head))
        location = re.search(r"(?i)Location: (\S+)", head)
        return body, location[1] if location else ""

    async def _exchange(self, path: str, form: dict | None, header: str) -> tuple[str, str]:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Language: ja,en;q=0.8",
            "Cookie: " + "; ".join(map("=".join, self.cookies.items())),
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *filter(None, [header]),
        ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if length := re.search(r"(?i)Content-Length: (\d+)", head):
            return head, (await reader.readexactly(int(length[1]))).decode()
        chunks = []
        while size := int(await reader.readline(), 16):
            chunks.append((await reader.readexactly(size + 2))[:-2])
        await reader.readline()
        return head, b"".join(chunks).decode()

    async def page(self, path: str) -> str:
        html, _ = await self.request(path)
        await self._fetch(re.findall(r'(?:src|href)="(/static/[^"]+)"', html))
        return html

    async def _fetch(self, files: list[str]) -> None:
        for file in files:
            if file not in self.cached:
                self.cached.add(file)
                text, _ = await self.request(file)
                names = re.findall(r'(?:from "\./|url\(")([\w.]+)"', text)
                await self._fetch([f"{file.rpartition('/')[0]}/{name}" for name in names])

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


def find(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if not found:
        raise UnexpectedReply(f"no {pattern}")
    return found[1]


class Learner:
    def __init__(self, number: int, port: int, record: Record, patient: bool) -> None:
        """A `patient` learner retries when the server is away, as the page does."""
        self.name, self.record, self.patient = f"Learner {number}", record, patient
        self.browser = Browser(port)
        self.random = random.Random(number)

    async def sit(self, link: str) -> None:
        try:
            await self._sit(link)
        except (OSError, EOFError, UnexpectedReply) as error:
            self.record.errors.append(repr(error))
        finally:
            self.browser.close()

    async def _sit(self, link: str) -> None:
        began = time.perf_counter()
        html = await self.browser.page(link)
        form = dict(re.findall(r'name="(csrfmiddlewaretoken|visit)" value="([^"]+)"', html))
        _, path = await self.browser.request(link, form | {"name": self.name})
        html = await self.browser.page(path)
        synced = time.perf_counter()
        self.record.start_seconds.append(synced - began)
        attempt = int(find(r"(\d+)", path))
        ticket = "X-Ticket: " + find(r'data-ticket="(\w+)"', html)
        due = synced
        for position in range(html.count('class="card question"')):
            due += PAUSE
            await asyncio.sleep(due - time.perf_counter())
            answer = {
                "position": position,
                "pick": self.random.randrange(4),
                "given_at": int(time.time() * 1000),
            }
            reply = await self._send(f"{path}answer/", answer, ticket)
            # From when the answer was due, so that one slow reply cannot hide the wait behind it.
            self.record.save_seconds.append(time.perf_counter() - due)
            if json.loads(reply)["pick"] != answer["pick"]:
                raise UnexpectedReply("another answer was saved")
            self.record.acknowledged[attempt, position] = int(answer["pick"])
            if due - synced >= SYNC_EVERY:
                synced = due
                await self._send(f"{path}state/")
        await self._send(f"{path}finish/", {}, "X-CSRFToken: " + find(r'data-csrf="(\w+)"', html))
        await self._send(path)

    async def _send(self, path: str, form: dict | None = None, header: str = "") -> str:
        while True:
            try:
                return (await self.browser.request(path, form, header))[0]
            except (OSError, EOFError):
                if not self.patient:
                    raise
                self.record.retries += 1
                await asyncio.sleep(0.5 + self.random.random())
