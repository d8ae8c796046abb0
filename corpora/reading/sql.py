"""Rows of a mysqldump file, with columns found by name. The SQL is never run."""

import re
from collections.abc import Iterable, Iterator

from common.errors import UserError
from corpora import limits
from corpora.reading.packing import cut_off

_CREATE = re.compile(r"^CREATE TABLE (?:IF NOT EXISTS )?`?(\w+)`? ?\(([^;]*)", re.MULTILINE)
_COLUMN = re.compile(r"(?:^|,)\s*+`(\w+)`\s+[a-zA-Z]")
_VALUE = rb"(?:[\w.+-]++(?! ?')|(?:_binary ?)?(?:'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+')++)"
_INSERT = rb"(?:INSERT(?: IGNORE)?|REPLACE) INTO `?\w+`? (?:\([\w`, ]*+\) )?VALUES"
_HARMLESS = re.compile(rb"--|/\*|[`)]|(?:DROP|CREATE|LOCK|UNLOCK|SET|USE|COMMIT|PRIMARY|UNIQUE|KEY)\b", re.I)
_ESCAPE = re.compile(rb"\\(.)|''", re.DOTALL)
_ESCAPED = {b"0": b"\0", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a", None: b"'"}


def schema(head: str, name: str) -> tuple[str, list[str]]:
    found = _CREATE.search(head)
    if not found:
        raise UserError(
            "%(file)s has no CREATE TABLE statement to name its columns. Dump the table with it.", file=name
        )
    return found[1], _COLUMN.findall(found[2])


def rows(
    chunks: Iterable[bytes], columns: list[str], wanted: list[str], name: str
) -> Iterator[list[list[bytes]]]:
    """Batches of rows, as one list of SQL literals for each wanted column."""
    if missing := [column for column in wanted if column not in columns]:
        raise UserError(
            "%(file)s lacks the column %(column)s. Use the table as Wikimedia publishes it.",
            file=name,
            column=missing[0],
        )
    captured = [column for column in dict.fromkeys(columns) if column in wanted]
    places = {columns.index(column) for column in captured}
    row = b", ?".join(b"(%s)" % _VALUE if place in places else _VALUE for place in range(len(columns)))
    # Whatever is no row falls to the last group, so nothing is passed over unseen.
    pattern = re.compile(rb"\(%s\)([,;])|%s|(\S[^\n]*)" % (row, _INSERT))
    ending, unclosed, tables = b";", 0, 0
    for lines, is_last in _whole_lines(chunks, name):
        found = pattern.findall(lines)
        for match in found:
            if other := match[-1]:
                if not _HARMLESS.match(other):
                    raise cut_off(name) if is_last else _unreadable(name, other)
                unclosed += other.count(b" DISABLE KEYS") - other.count(b" ENABLE KEYS")
                tables += other.startswith(b"CREATE TABLE")
        if tables > 1:
            raise UserError("%(file)s holds several tables. Dump each to a file of its own.", file=name)
        if batch := list(zip(*(match for match in found if match[-2]), strict=True)):
            ending = batch[-2][-1]
            yield [list(batch[captured.index(column)]) for column in wanted]
    if ending != b";" or unclosed > 0:
        raise cut_off(name)


def _whole_lines(chunks: Iterable[bytes], name: str) -> Iterator[tuple[bytes, bool]]:
    pending = bytearray()
    for chunk in chunks:
        lines, newline, rest = chunk.rpartition(b"\n")
        if newline:
            yield bytes(pending + lines).removeprefix(b"\xef\xbb\xbf"), False
            pending.clear()
        pending += rest
        if len(pending) > limits.SQL_LINE_BYTES:
            raise UserError(
                "%(file)s has a line of over %(limit)d MB. Dump the table with shorter statements.",
                file=name,
                limit=limits.SQL_LINE_BYTES // limits.MB,
            )
    yield bytes(pending), True


def _unreadable(name: str, place: bytes) -> UserError:
    return UserError(
        "%(file)s has a row that does not fit its table, at “%(place)s”. Download it again.",
        file=name,
        place=" ".join(place[:60].decode(errors="replace").split()),
    )


def numbers(literals: list[bytes], name: str) -> list[int]:
    """NULL is 0, which is no row's id."""
    try:
        values = [0 if literal == b"NULL" else int(literal.strip(b"'")) for literal in literals]
    except ValueError:
        raise _unreadable(
            name, next(x for x in literals if not re.fullmatch(rb"NULL|'?-?\d{1,18}'?", x))
        ) from None
    if max(map(abs, values), default=0) >= 1 << 63:
        raise _unreadable(name, max(literals, key=len))
    return values


def text(literal: bytes) -> str:
    if literal.endswith(b"'"):
        raw = literal[literal.index(b"'") + 1 : -1]
        if b"\\" in raw or b"''" in raw:
            raw = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), raw)
    elif re.fullmatch(rb"0x(?:[0-9A-Fa-f]{2})+", literal):
        raw = bytes.fromhex(literal[2:].decode())
    else:
        raw = b"" if literal == b"NULL" else literal
    return raw.decode(errors="replace")
