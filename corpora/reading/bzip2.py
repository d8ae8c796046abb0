"""Reading a bzip2 file from the middle, so that many workers can share one, multistream or not.

A stream is a run of blocks that do not depend on one another. Each begins with a 48-bit mark and its
checksum, at any bit offset, and the stream ends with another mark.
"""

import bz2
import io
from collections.abc import Iterator
from typing import BinaryIO

import indexed_bzip2

BLOCK_MARK = 0x314159265359
END_MARK = 0x177245385090
MARK_BITS = 48
CHECKSUM_BITS = 32
HEADER = b"BZh9"
WINDOW_BYTES = 1 << 18
MAX_BLOCK_BITS = 8 * 2_000_000

# The five whole bytes that a mark fills at each of its eight alignments.
_NEEDLES = [
    (mark, shift, (mark << (8 - shift)).to_bytes(7)[1:6])
    for mark in (BLOCK_MARK, END_MARK)
    for shift in range(8)
]


def blocks(file: BinaryIO, start: int) -> Iterator[tuple[int, bytes]]:
    """The byte offset and content of each block from `start` on. Raises EOFError or OSError as bz2 does."""
    if start == 0:
        _check_stream(file, 0)
    opened, by_chance = None, False
    for position, mark in _marks(file, start):
        if opened is not None:
            try:
                content = _unpack(file, opened, position)
            except (OSError, ValueError):
                # About one full dump in ten thousand has a mark's bits inside a block.
                if by_chance:
                    raise OSError("invalid bzip2 block") from None
                by_chance = True
                continue
            yield opened // 8, content
        opened, by_chance = position, False
        if mark == END_MARK:
            _check_stream(file, (position + MARK_BITS + CHECKSUM_BITS + 7) // 8)
            opened = None
    if by_chance:
        raise OSError("invalid bzip2 block")
    if opened is not None:
        raise EOFError


def _marks(file: BinaryIO, start: int) -> Iterator[tuple[int, int]]:
    while True:
        file.seek(start)
        window = file.read(WINDOW_BYTES + 6)
        if not window:
            return
        found = []
        for mark, shift, needle in _NEEDLES:
            at = 0
            while 0 < (at := window.find(needle, at + 1)) <= WINDOW_BYTES:
                bits = int.from_bytes(window[at - 1 : at + 6].ljust(7, b"\0"))
                if (bits >> (8 - shift)) & ((1 << MARK_BITS) - 1) == mark:
                    found.append(((start + at - 1) * 8 + shift, mark))
        yield from sorted(found)
        start += WINDOW_BYTES


def _check_stream(file: BinaryIO, offset: int) -> None:
    """A stream whose first mark is damaged would otherwise lose a block unnoticed."""
    file.seek(offset)
    head = file.read(10)
    if head.strip(b"\0") and len(head) < 10:
        raise EOFError
    if head.strip(b"\0") and int.from_bytes(head[4:]) not in (BLOCK_MARK, END_MARK):
        raise OSError("invalid bzip2 stream")


def _unpack(file: BinaryIO, first_bit: int, end_bit: int) -> bytes:
    """Wraps one block as a stream of its own, whose checksum is then the block's."""
    length = end_bit - first_bit
    if not MARK_BITS + CHECKSUM_BITS < length < MAX_BLOCK_BITS:
        raise ValueError
    file.seek(first_bit // 8)
    packed = file.read((end_bit + 7) // 8 - first_bit // 8)
    block = (int.from_bytes(packed) >> (-end_bit % 8)) & ((1 << length) - 1)
    checksum = (block >> (length - MARK_BITS - CHECKSUM_BITS)) & ((1 << CHECKSUM_BITS) - 1)
    stream = (block << MARK_BITS | END_MARK) << CHECKSUM_BITS | checksum
    length += MARK_BITS + CHECKSUM_BITS
    return _decompress(HEADER + (stream << (-length % 8)).to_bytes((length + 7) // 8))


def _decompress(stream: bytes) -> bytes:
    try:
        with indexed_bzip2.open(io.BytesIO(stream), parallelization=1) as file:
            return file.read()
    except (RuntimeError, ValueError):
        # The fast decoder refuses a few unusual blocks that bzip2 itself reads, so bzip2 has the last word.
        return bz2.decompress(stream)
