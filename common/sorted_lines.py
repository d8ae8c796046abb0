"""A text file with a key, a tab and a value on each line, in order of key, which processes share."""

import mmap
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from common import atomic


class SortedLines:
    """It is searched where it lies, so opening it takes no time and no memory."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _text(self) -> mmap.mmap:
        with self.path.open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def get(self, key: str) -> str:
        """Empty if no line has the key."""
        text, wanted = self._text, key.encode() + b"\t"

        def line_at(place: int) -> bytes:
            return text[text.rfind(b"\n", 0, place) + 1 : text.find(b"\n", place)]

        line = line_at(min(bisect_left(range(len(text)), wanted, key=line_at), len(text) - 1))
        return line[len(wanted) :].decode().removesuffix("\r") if line.startswith(wanted) else ""

    def read(self) -> dict[str, str]:
        return dict(line.split("\t") for line in self.path.read_text("utf-8").splitlines())

    def write(self, values: Mapping[str, str]) -> None:
        """As a new file, since a process that has mapped the old one would die if that shrank."""
        with atomic.writing(self.path) as draft:
            draft.write_bytes("".join(f"{key}\t{values[key]}\n" for key in sorted(values)).encode())
