"""Dividing a file into pieces that workers read independently.

A piece is a range of the file as it lies on disk. It owns the records that begin inside it, and reads on past
its end to finish the last one. The division depends on the file alone, never on the number of workers.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from corpora import limits
from corpora.reading import packing
from corpora.reading.sources import Source

OPENINGS = {"xml": b"<page>", "extracted": b"<doc ", "cirrus": b'\n{"index"', "jsonl": b"\n", "text": b"\n"}
# In chunks of content. Small files still get enough pieces to keep every core busy to the end.
SMALLEST, LARGEST, WANTED = 4, 96, 32
BZIP2_RATIO = 4


@dataclass
class Piece:
    name: str
    kind: str
    namespaces: dict[str, int]
    path: str
    packing: str
    start: int
    end: int
    is_last: bool = False
    page_ids: Container[int] | None = None
    """If given, no other article is cleaned."""


@dataclass
class Record:
    data: bytes | None
    """None when it is over the limit."""
    ends_file: bool = False


def needs_copy(source: Source) -> bool:
    return (
        source.kind == "csv"
        or source.encoding != "utf-8"
        or packing.packing_of(source.path) not in packing.DIVISIBLE
    )


def divide(source: Source, copy: Path | None = None, frames: list[int] | None = None) -> list[Piece]:
    """`copy` and `frames` are what `packing.write_frames` made of a source that needs it."""
    path = copy or source.path
    size, kind = path.stat().st_size, "frames" if copy else packing.packing_of(path)
    offsets = frames or range(0, size, packing.CHUNK_BYTES // (BZIP2_RATIO if kind == "bzip2" else 1))
    starts = list(offsets[:: min(max(len(offsets) // WANTED, SMALLEST), LARGEST)])
    records_are = "jsonl" if source.kind == "csv" else source.kind
    return [
        Piece(source.name, records_are, source.namespaces, str(path), kind, start, end, end == size)
        for start, end in zip(starts, [*starts[1:], size], strict=True)
    ]


def records(piece: Piece) -> Iterator[Record]:
    """Each record with its opening and whatever follows it up to the next one."""
    opening = OPENINGS[piece.kind]
    # A file's first line has no line break before it.
    buffer = bytearray(b"\n" if piece.start == 0 else b"")
    # Offsets in the buffer: where the open record begins, where to search on, where the next piece begins.
    begun: int | None = None
    searched, boundary, oversized = 0, None, False
    for offset, chunk in packing.chunks_from(Path(piece.path), piece.packing, piece.start, piece.name):
        if boundary is None and offset >= piece.end:
            boundary = len(buffer)
        buffer += chunk.removeprefix(b"\xef\xbb\xbf") if piece.start == 0 and len(buffer) == 1 else chunk
        while (found := buffer.find(opening, searched)) >= 0:
            if begun is not None:
                yield Record(
                    None if oversized or found - begun > limits.RECORD_BYTES else bytes(buffer[begun:found])
                )
            if boundary is not None and found >= boundary:
                return
            begun, searched, oversized = found, found + len(opening), False
        searched = max(searched, len(buffer) - len(opening) + 1)
        if begun is None and boundary is not None and searched >= boundary:
            return
        oversized = oversized or (begun is not None and searched - begun > limits.RECORD_BYTES)
        done = searched if begun is None or oversized else begun
        del buffer[:done]
        searched -= done
        begun = None if begun is None else 0
        boundary = None if boundary is None else boundary - done
    if begun is not None:
        yield Record(
            None if oversized or len(buffer) > limits.RECORD_BYTES else bytes(buffer), ends_file=True
        )
