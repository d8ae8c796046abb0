"""A file's content as chunks, packed or not, from its beginning or from the middle."""

import codecs
import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from common import packed
from common.errors import UserError
from corpora import limits
from corpora.reading import bzip2

CHUNK_BYTES = 1 << 18
# These can be entered at any offset. The others are first copied to "frames", which can.
DIVISIBLE = {"plain", "bzip2"}

Chunks = Iterator[tuple[int, bytes]]


def packing_of(path: Path) -> str:
    with explained(path.name), path.open("rb") as file:
        return packed.packing_of(file)


def cut_off(name: str) -> UserError:
    return UserError(
        "%(file)s is truncated: it is cut off before its end. Download or copy it again.", file=name
    )


def damaged(name: str) -> UserError:
    return UserError("%(file)s is damaged and cannot be unpacked. Download or copy it again.", file=name)


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise cut_off(name) from None
    except UnicodeError:
        raise UserError("%(file)s mixes text encodings. Save it as UTF-8.", file=name) from None
    except (OSError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.errno:
            raise UserError(
                "%(file)s cannot be read: %(cause)s.", file=name, cause=str(error.strerror)
            ) from None
        raise damaged(name) from None


def check_ratio(name: str, size: int, unpacked: int) -> None:
    if unpacked > max(limits.PACKING_GRACE_BYTES, size * limits.PACKING_RATIO):
        raise UserError(
            "%(file)s unpacks to over %(ratio)d times its size, which no real text does. "
            "If you trust it, unpack it yourself and import the result.",
            file=name,
            ratio=limits.PACKING_RATIO,
        )


def stream(path: Path) -> Chunks:
    """The whole content, each chunk with the number of packed bytes read so far."""
    unpacked = 0
    with explained(path.name), path.open("rb") as raw:
        file = packed.unpacking(raw)
        while chunk := file.read(CHUNK_BYTES):
            unpacked += len(chunk)
            check_ratio(path.name, raw.tell(), unpacked)
            yield raw.tell(), chunk


def as_utf8(chunks: Chunks, encoding: str, name: str) -> Iterator[bytes]:
    with explained(name):
        for text in codecs.iterdecode((chunk for _, chunk in chunks), encoding):
            yield text.encode()


def write_frames(chunks: Iterable[bytes], path: Path) -> list[int]:
    """Copies content to lightly packed frames, and returns where each begins."""
    offsets = []
    with path.open("wb") as file:
        for chunk in chunks:
            offsets.append(file.tell())
            frame = zlib.compress(chunk, 1)
            file.write(len(frame).to_bytes(4) + frame)
    return offsets


def chunks_from(path: Path, packing: str, start: int, name: str) -> Chunks:
    """Each chunk from `start` on, with its offset. In frames, `start` must be where one begins."""
    with explained(name), path.open("rb") as file:
        if packing == "bzip2":
            unpacked = 0
            for offset, block in bzip2.blocks(file, start):
                unpacked += len(block)
                check_ratio(name, offset - start, unpacked)
                yield offset, block
            return
        file.seek(start)
        while data := file.read(CHUNK_BYTES if packing == "plain" else int.from_bytes(file.read(4))):
            yield start, data if packing == "plain" else zlib.decompress(data)
            start = file.tell()
