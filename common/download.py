"""Downloads that resume, wait when asked to, and go only to the configured hosts."""

import hashlib
import re
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings

from common import disk
from common.errors import Outage
from common.progress import Progress

if TYPE_CHECKING:
    from requests import Response

T = TypeVar("T")

TIMEOUT_SECONDS = (15, 60)
PAUSES_SECONDS = (1, 2, 4, 8, 16, 32)
LONGEST_WAIT_SECONDS = 3600
CHUNK_BYTES = 2**16
MAX_PAGE_BYTES = 64 * 2**20
MAX_FILE_BYTES = 50 * 2**30


class NotFound(Outage):
    pass


class Again(Exception):
    """The request is worth repeating, after `seconds` if the server named a time."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Client:
    """One connection at a time."""

    def __init__(self, progress: Progress, contact: str = "") -> None:
        from common import fenced  # requests is slow to import

        self.progress, self._failures = progress, (Again, *fenced.FAILURES)
        self.session = fenced.Session(contact or settings.CONTACT or settings.PUBLIC_URL)

    def close(self) -> None:
        self.session.close()

    def open(self, url: str, method: str = "GET", **options: Any) -> "Response":
        response = self.session.request(method, url, stream=True, timeout=TIMEOUT_SECONDS, **options)
        status = response.status_code
        if response.ok or status == 416:
            return response
        response.close()
        if status in (408, 429) or status >= 500:
            raise Again(f"HTTP {status}", retry_after(response))
        if status in (404, 410):
            raise NotFound("The server has no %(url)s. It may have moved; check the address.", url=url)
        raise Outage("The server refused %(url)s (HTTP %(status)s). Try again later.", url=url, status=status)

    def read(self, url: str) -> bytes:
        return self.persist(url, lambda: body(self.open(url)))

    def size(self, url: str) -> int | None:
        def ask() -> int | None:
            with self.open(url, "HEAD", headers={"Accept-Encoding": "identity"}) as response:
                return _number(response.headers.get("Content-Length", ""))

        return self.persist(url, ask)

    def persist(self, url: str, attempt: Callable[[], T], reached: Callable[[], int] = int) -> T:
        """Repeats the attempt with growing pauses, which start afresh whenever `reached` sets a record."""
        pauses, record = iter(PAUSES_SECONDS), reached()
        while True:
            try:
                return attempt()
            except self._failures as error:
                if reached() > record:
                    pauses, record = iter(PAUSES_SECONDS), reached()
                reason = str(error) if isinstance(error, Again) else type(error).__name__
                pause, asked = next(pauses, None), getattr(error, "seconds", 0)
                if pause is None or asked > LONGEST_WAIT_SECONDS:
                    raise Outage(
                        "%(url)s could not be fetched (%(reason)s). Check the connection and retry.",
                        url=url,
                        reason=reason,
                    ) from error
                self.progress.log(f"{url}: {reason}. Trying again in {max(pause, asked):.0f} s")
                self.wait(max(pause, asked))

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.5))
            self.progress.advance(0)

    def save(
        self, url: str, path: Path, size: int | None = None, checksum: str = "", phase: bool = False
    ) -> None:
        """Advances by the file's bytes. `checksum` is like `sha1:…`. Only a verified file gets `path`."""
        if path.exists():
            self.progress.advance(path.stat().st_size)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        transfer = _Transfer(self, url, path, size, phase)
        for _ in range(2):
            self.persist(url, transfer.carry_on, transfer.held)
            if _matches(transfer.part, checksum):
                transfer.part.rename(path)
                transfer.version.unlink(missing_ok=True)
                return
            self.progress.log(f"{url} does not match its checksum")
            transfer.part.unlink()
        raise Outage("%(url)s does not match its checksum. Retry later, or use another mirror.", url=url)


def fetch(url: str, path: Path, progress: Progress, size: int | None = None, checksum: str = "") -> Path:
    """Downloads one file as a phase of its own. Put `path` in `progress.workdir`, so that a retry resumes."""
    with closing(Client(progress)) as client:
        client.save(url, path, size, checksum, phase=True)
    return path


def body(response: "Response") -> bytes:
    content = bytearray()
    with response:
        for chunk in response.iter_content(CHUNK_BYTES):
            content += chunk
            if len(content) > MAX_PAGE_BYTES:
                raise _too_large(response.url)
    return bytes(content)


def retry_after(response: "Response") -> float:
    import urllib3

    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return 0


class _Transfer:
    def __init__(self, client: Client, url: str, path: Path, size: int | None, phase: bool) -> None:
        self.client, self.url, self.size, self.begins_phase = client, url, size, phase
        self.part = path.with_name(path.name + ".part")
        self.version = path.with_name(path.name + ".version")
        self.reported = 0

    def held(self) -> int:
        return self.part.stat().st_size if self.part.exists() else 0

    def carry_on(self) -> None:
        headers = {"Accept-Encoding": "identity"}
        if self.held():
            headers["Range"] = f"bytes={self.held()}-"
            if self.version.exists():
                headers["If-Range"] = self.version.read_text()
        with self.client.open(self.url, headers=headers) as response:
            start, total = self._extent(response)
            total = self.size or total
            if (total or 0) > MAX_FILE_BYTES:
                raise _too_large(self.url)
            disk.require((total or 0) - self.held())
            if self.begins_phase:
                self.client.progress.phase("Downloading", total)
                self.begins_phase = False
            if response.status_code != 416:
                self._write(response, start, total or MAX_FILE_BYTES)
        self._report(self.held())
        if total and self.held() < total:
            raise Again("the connection closed early")

    def _extent(self, response: "Response") -> tuple[int, int | None]:
        """Where the response starts in the file, and the file's length."""
        extent = response.headers.get("Content-Range", "")
        if response.status_code == 416 and extent == f"bytes */{self.held()}":
            return self.held(), self.held()
        if response.status_code in (206, 416):
            found = re.fullmatch(rf"bytes {self.held()}-\d+/(.+)", extent)
            if not found:
                self.part.unlink(missing_ok=True)
                raise Again("the server sent another range")
            return self.held(), _number(found[1])
        self.part.write_bytes(b"")
        self.version.unlink(missing_ok=True)
        tag = response.headers.get("ETag", "W/")
        if version := response.headers.get("Last-Modified") if tag.startswith("W/") else tag:
            self.version.write_text(version)
        return 0, _number(response.headers.get("Content-Length", ""))

    def _write(self, response: "Response", position: int, limit: int) -> None:
        with self.part.open("ab") as file:
            while chunk := response.raw.read1(CHUNK_BYTES, decode_content=False):
                position += len(chunk)
                if position > limit:
                    self.part.unlink()
                    raise _too_large(self.url)
                file.write(chunk)
                self._report(position)

    def _report(self, position: int) -> None:
        self.client.progress.advance(max(0, position - self.reported))
        self.reported = max(position, self.reported)


def _matches(path: Path, checksum: str) -> bool:
    if not checksum:
        return True
    algorithm, _, expected = checksum.partition(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest() == expected.lower()


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,18}", text) else None


def _too_large(url: str) -> Outage:
    return Outage("%(url)s is larger than it should be. Check the address.", url=url)
