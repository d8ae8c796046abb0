"""word2vec's text and binary formats, read without trusting them and written for gensim."""

import gzip
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np

from common import packed
from common.errors import UserError
from common.progress import Progress
from embeddings.normal_forms import MAX_WORD_LENGTH, is_normal_form
from embeddings.store import BLOCK, Matrix, Vectors
from lexicon.sudachi import analyse

MAX_WORDS = 3_000_000
MAX_DIMENSIONS = 4096
MAX_VALUES = 10**9
MAX_LINE_BYTES = 2**17
# The formats carry no counts but list the commonest words first, so Zipf's law stands in for them.
COUNT_OF_FIRST_WORD = 10**7

_PICKLE = re.compile(rb"\x80[\x02-\x05][\x95c}\](]|\((?:dp|lp)\d|ccopy_reg\n")
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})\s*")
_BOM = b"\xef\xbb\xbf"

Rows = Iterator[tuple[bytes, Matrix]]


def read(path: Path, scratch: Path, progress: Progress) -> Vectors:
    """The first set of vectors in a file or archive. Its matrix is mapped from a file in `scratch`."""
    pickled = False
    with packed.members(path) as members:
        for _, stream in members:
            start = stream.read(MAX_LINE_BYTES)
            stream.seek(len(_BOM) if start.startswith(_BOM) else 0)
            pickled |= bool(_PICKLE.match(start))
            if not _PICKLE.match(start) and (rows := _rows(stream, start, path.name, progress)):
                return _collect(rows, scratch / "rows.f32", path.name, progress)
    if pickled:
        raise UserError(
            "%(file)s is a Python pickle, which could run any code when loaded, so it is refused. "
            "Use the word2vec text or binary form (gensim writes it with save_word2vec_format).",
            file=path.name,
        )
    raise UserError(
        "%(file)s holds no vectors in word2vec's format: a line with the numbers of words and dimensions, "
        "then each word with its values, in UTF-8.",
        file=path.name,
    )


def _rows(stream: IO[bytes], start: bytes, name: str, progress: Progress) -> Rows | None:
    first, _, rest = start.removeprefix(_BOM).lstrip().partition(b"\n")
    if header := _HEADER.fullmatch(first):
        words, dimensions = int(header[1]), int(header[2])
        while not stream.readline(MAX_LINE_BYTES).strip():
            pass
    else:
        # GloVe's files have no header.
        words, dimensions, rest = 0, len(first.split()) - 1, first
        if dimensions < 2 or _values(first.split()[1:]) is None:
            return None
    if words > MAX_WORDS or not 1 <= dimensions <= MAX_DIMENSIONS or words * dimensions > MAX_VALUES:
        raise _too_large(name)
    progress.phase("Reading the vectors", words or None)
    if not header or _looks_like_text(rest.lstrip(b"\r\n")[: dimensions * 4 + 400]):
        return _all_there(_text_rows(stream, dimensions, name, bool(header)), words, name)
    return _all_there(_binary_rows(stream, words, dimensions, name), words, name)


def _looks_like_text(row: bytes) -> bool:
    values = row.partition(b"\n")[0].split()[1:]
    return bool(values) and not re.search(rb"[\0-\x08\x0e-\x1f]", row) and values[-1].isascii()


def _values(cells: list[bytes]) -> Matrix | None:
    try:
        with np.errstate(over="ignore"):
            return np.array(list(map(float, cells)), dtype=np.float32)
    except ValueError:
        return None


def _text_rows(stream: IO[bytes], dimensions: int, name: str, has_header: bool) -> Rows:
    blank = 0
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES), b""), 1 + has_header):
        cells = line.split()
        blank = 0 if cells else blank + 1
        if 0 < blank < 1000:
            continue
        word, values = cells[:-dimensions], _values(cells[-dimensions:])
        # A word may hold spaces, but one that ends in a decimal is a row with too many values.
        too_many = len(word) > 1 and re.fullmatch(rb"-?\d*\.\d+(e-?\d+)?", word[-1])
        if (
            values is None
            or len(values) < dimensions
            or too_many
            or _is_cut(line, cells[-dimensions:])
            or not (word or line[:1].isspace())
        ):
            raise UserError(
                "Line %(line)s of %(file)s is not a word with %(dimensions)s numbers. Is it cut off?",
                line=number,
                file=name,
                dimensions=dimensions,
            )
        yield b" ".join(word), values


def _is_cut(line: bytes, values: list[bytes]) -> bool:
    """A number that was cut short is still a number, but is shorter than all the others of its row."""
    if line[-1:].isspace() or len(values) < 10:
        return False
    *others, last = (len(value.lstrip(b"-")) for value in values)
    return last < min(others)


def _binary_rows(stream: IO[bytes], words: int, dimensions: int, name: str) -> Rows:
    size, buffer, position = dimensions * 4, b"", 0
    for _ in range(words):
        if len(buffer) - position < MAX_LINE_BYTES:
            buffer, position = buffer[position:] + stream.read(2**20), 0
        space = buffer.find(b" ", position, position + MAX_LINE_BYTES - size)
        if space < 0 or space + size >= len(buffer):
            return
        yield buffer[position:space].strip(), np.frombuffer(buffer, "<f4", dimensions, space + 1)
        position = space + 1 + size
    if (buffer[position:] + stream.read(1000)).strip():
        raise UserError("%(file)s holds more than its first line announces. Get it again.", file=name)


def _all_there(rows: Rows, announced: int, name: str) -> Rows:
    found = 0
    for found, row in enumerate(rows, 1):
        if found > MAX_WORDS or found * len(row[1]) > MAX_VALUES:
            raise _too_large(name)
        yield row
    if found < announced:
        raise UserError(
            "%(file)s is cut off: it announces %(announced)s words and holds %(found)s. Get it again.",
            file=name,
            announced=announced,
            found=found,
        )


def _too_large(name: str) -> UserError:
    return UserError(
        "%(file)s is outside the limits: %(words)s words, 1 to %(dimensions)s dimensions, %(values)s values.",
        file=name,
        words=f"{MAX_WORDS:,}",
        dimensions=MAX_DIMENSIONS,
        values=f"{MAX_VALUES:,}",
    )


def _collect(rows: Rows, scratch: Path, name: str, progress: Progress) -> Vectors:
    """Of words that share a normal form, its own spelling wins, then a dictionary form, then the first."""
    slots: dict[str, tuple[int, int]] = {}
    dropped: Counter[str] = Counter()
    dimensions = 0
    with scratch.open("wb") as file:
        for written, values in rows:
            progress.advance()
            word, dimensions = written.decode(errors="replace"), len(values)
            if reason := _unusable(word, values):
                dropped[reason] += 1
                continue
            normal_form, rank = _normal_form(word)
            slot, best = slots.get(normal_form, (len(slots), 99))
            dropped["same_key"] += normal_form in slots
            if rank < best:
                slots[normal_form] = slot, rank
                if file.tell() != slot * values.nbytes:
                    file.seek(slot * values.nbytes)
                file.write(values.tobytes())
    if dropped["not_utf8"] > len(slots):
        raise UserError("The words in %(file)s are not in UTF-8. Convert the file and try again.", file=name)
    if not slots:
        raise UserError("%(file)s holds no word with a usable vector.", file=name)
    matrix = np.memmap(scratch, np.float32, "r", shape=(len(slots), dimensions))
    counts = COUNT_OF_FIRST_WORD // np.arange(1, len(slots) + 1)
    return Vectors(list(slots), matrix, counts, {"file": name, "dropped": dict(+dropped)})


def _unusable(word: str, values: Matrix) -> str:
    if "\ufffd" in word:
        return "not_utf8"
    if not 0 < len(word) <= MAX_WORD_LENGTH or not word.isprintable() or " " in word:
        return "not_a_word"
    return "" if 1e-15 < np.abs(values).max() < 1e15 else "bad_values"


def _normal_form(word: str) -> tuple[str, int]:
    """With the rank of the word's claim to it. What Sudachi splits keeps its own spelling."""
    analysed = analyse(word)
    normal_form = "".join(analysed[0].normalized_form().split()) if len(analysed) == 1 else word
    if normal_form == word or not normal_form or is_normal_form(word):
        return word, 0
    return normal_form, 1 if analysed[0].dictionary_form() == word else 2


def text_lines(vectors: Vectors) -> Iterator[bytes]:
    yield f"{len(vectors)} {vectors.dimensions}\n".encode()
    line = "%s" + " %.7g" * vectors.dimensions + "\n"
    for start in range(0, len(vectors), BLOCK // 8):
        words = vectors.words[start : start + BLOCK // 8]
        block = vectors.unit(words) if vectors.is_packed else vectors.matrix[start : start + len(words)]
        yield "".join(line % (word, *row) for word, row in zip(words, block.tolist(), strict=True)).encode()


def write(vectors: Vectors, path: Path) -> None:
    """Text, compressed if the name ends in .gz."""
    with gzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb") as file:
        file.writelines(text_lines(vectors))
