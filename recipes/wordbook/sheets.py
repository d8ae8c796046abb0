"""Numbered sheets of about 200 lines for a model to work through, and its replies to them.

A sheet is `NAME.txt`, whose lines begin `number sense |`. Its replies are `NAME-*.txt` beside it, whose lines
begin `number |`. A later reply to a line replaces an earlier one.
"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

SIZE = 200


def write(folder: Path, prefix: str, lines: Sequence[tuple[str, str]], size: int = SIZE) -> None:
    """Each line comes with the name of its sense."""
    folder.mkdir(parents=True, exist_ok=True)
    size = math.ceil(len(lines) / math.ceil(len(lines) / size))
    for count, start in enumerate(range(0, len(lines), size), 1):
        rows = (f"{n} {name} | {line}\n" for n, (name, line) in enumerate(lines[start : start + size], 1))
        (folder / f"{prefix}{count:02}.txt").write_text("".join(rows), "utf-8")


def replies(sheet: Path) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each line's number, its sense's name, and the cells of its reply."""
    paths = sorted(sheet.parent.glob(f"{sheet.stem}-*.txt"), key=lambda path: (len(path.name), path.name))
    rows = (line.split("|") for path in paths for line in path.read_text("utf-8").splitlines())
    given = {int(row[0]): [cell.strip() for cell in row[1:]] for row in rows if row[0].strip().isdecimal()}
    for line in sheet.read_text("utf-8").splitlines():
        number, name = line.split()[:2]
        yield int(number), name, given.get(int(number))


def options(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one for one in map(str.strip, cell.split(",")) if one not in ("", "-")))
