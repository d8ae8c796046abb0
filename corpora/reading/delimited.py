"""CSV and its kin. With a column of text, each row is an article; any other table is no corpus."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from common import tables
from common.errors import UserError
from corpora import limits
from corpora.reading.packing import CHUNK_BYTES, cut_off

HEADINGS = {
    "text": ["body", "content", "sentence", "本文", "テキスト", "文"],
    "title": ["タイトル", "題名"],
    "id": [],
    "categories": ["category", "カテゴリ"],
}
SEPARATORS = ",\t;"
SAMPLE_ROWS = 200


def _columns(header: list[str]) -> dict[str, int]:
    return tables.columns(tables.Row(1, header), HEADINGS)


def separator_of(head: str, name: str) -> str | None:
    """None for running text. A table with no column of text is refused."""
    is_table = named_so = bool(re.search(r"\.[ct]sv(\.\w+)?$", name.lower()))
    head = head[: csv.field_size_limit()]
    for separator in SEPARATORS:
        rows = list(
            islice(filter(any, csv.reader(io.StringIO(head, None), delimiter=separator)), SAMPLE_ROWS)
        )
        if rows and "text" in _columns(rows[0]) and len(rows[0]) > 1:
            return separator
        widths = Counter(len(row) for row in rows if sum(bool(cell.strip()) for cell in row) > 1)
        is_table |= len(rows) > 2 and max(widths.values(), default=0) >= 0.9 * len(rows)
    if named_so and "text" in _columns(head.splitlines()[:1]):
        return ","
    if is_table:
        raise UserError(
            "%(file)s is a table, and a corpus needs running text. If one column holds articles, "
            "give it the heading “text”. A word list belongs under Make questions.",
            file=name,
        )
    return None


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    pending = b""
    for chunk in chunks:
        *lines, pending = (pending + chunk).splitlines(keepends=True) or [b""]
        if len(pending) > limits.RECORD_BYTES:
            raise csv.Error
        yield from (line.decode("utf-8-sig") for line in lines)
    yield pending.decode("utf-8-sig")


def as_json_lines(chunks: Iterable[bytes], separator: str, name: str) -> Iterator[bytes]:
    reader = csv.reader(_lines(chunks), delimiter=separator, strict=True)
    lines, is_short = bytearray(), False
    usual_limit = csv.field_size_limit(limits.RECORD_BYTES)
    try:
        rows = filter(any, reader)
        header = next(rows)
        columns = _columns(header)
        for row in rows:
            is_short = len(row) < len(header)
            if len(header) == 1:
                row = [separator.join(row)]
            record = {key: row[place] for key, place in columns.items()} if len(row) == len(header) else None
            lines += json.dumps(record, ensure_ascii=False).encode() + b"\n"
            if len(lines) >= CHUNK_BYTES:
                yield bytes(lines)
                lines.clear()
    except csv.Error:
        raise UserError(
            "%(file)s has an unclosed or stray quote near line %(line)s. It may be cut off.",
            file=name,
            line=reader.line_num,
        ) from None
    except UnicodeError:
        raise UserError("%(file)s mixes text encodings. Save it as UTF-8.", file=name) from None
    finally:
        csv.field_size_limit(usual_limit)
    if is_short:
        raise cut_off(name)
    yield bytes(lines) + b"\n"
