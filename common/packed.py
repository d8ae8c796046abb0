"""Files as they are published: plain, compressed, or inside a tar or zip archive."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from common.errors import UserError

MAX_MEMBERS = 10_000
_MAGIC = {b"BZh": "bzip2", b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "xz"}
_OPENERS: dict[str, Any] = {"bzip2": bz2.open, "gzip": gzip.open, "xz": lzma.open}
_DAMAGED = (EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile)


def packing_of(file: IO[bytes]) -> str:
    """bzip2, gzip, xz or plain, by the first bytes and never by the name."""
    start = _start(file)
    return next((name for magic, name in _MAGIC.items() if start.startswith(magic)), "plain")


def unpacking(file: IO[bytes]) -> IO[bytes]:
    packing = packing_of(file)
    return file if packing == "plain" else _OPENERS[packing](file)


@contextmanager
def members(path: Path) -> Iterator[Iterator[tuple[str, IO[bytes]]]]:
    """(name, unpacked stream) for the file, or for each file in it. Read each before the next."""
    if not path.is_file():
        raise UserError("There is no file %(file)s. Check the name and the folder.", file=str(path))
    try:
        with path.open("rb") as file:
            yield _at_most(_members(path.name, file), path.name)
    except (*_DAMAGED, OSError) as error:
        # bz2 reports bad data as an OSError with no number.
        if isinstance(error, OSError) and error.errno:
            raise
        raise UserError("%(file)s is damaged or cut off. Get it again.", file=path.name) from error


def _members(name: str, file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    if _start(file).startswith(b"PK\x03\x04") and not _is_workbook(file):
        archive = zipfile.ZipFile(file)
        for entry in archive.infolist():
            if entry.flag_bits & 1:
                raise UserError("%(file)s has a password. Unpack it first.", file=name)
            if not entry.is_dir() and not entry.filename.startswith("__MACOSX"):
                yield entry.filename, archive.open(entry)
        return
    file.seek(0)
    stream = unpacking(file)
    if _start(stream)[257:262] != b"ustar":
        yield name, stream
        return
    with tarfile.open(fileobj=stream, mode="r:") as tar:
        for member in tar:
            if member.isfile() and not Path(member.name).name.startswith("._"):
                yield member.name, tar.extractfile(member) or io.BytesIO()
        # tarfile takes a header that is cut or damaged for the end, where there should be zeros.
        stream.seek(tar.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError


def _start(stream: IO[bytes]) -> bytes:
    start = stream.read(512)
    stream.seek(0)
    return start


def _is_workbook(file: IO[bytes]) -> bool:
    return "xl/workbook.xml" in zipfile.ZipFile(file).namelist()


def _at_most(found: Iterator[tuple[str, IO[bytes]]], name: str) -> Iterator[tuple[str, IO[bytes]]]:
    for number, member in enumerate(found):
        if number == MAX_MEMBERS:
            raise UserError("%(file)s holds more than %(limit)s files.", file=name, limit=MAX_MEMBERS)
        yield member


def read_at_most(stream: IO[bytes], megabytes: int, name: str) -> bytes:
    data = stream.read(megabytes * 2**20 + 1)
    if len(data) > megabytes * 2**20:
        raise UserError("%(file)s holds more than the limit of %(limit)s MB.", file=name, limit=megabytes)
    return data
