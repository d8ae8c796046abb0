"""The four SQL tables, cut down to the ids and names that the graph needs."""

import json
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

import numpy as np

from corpora.arrays import Ints
from corpora.reading import packing, sql
from corpora.reading.pages import ARTICLE, CATEGORY
from corpora.titles import normalise


@dataclass
class Table:
    """Pairs of numbers, and names.

    categorylinks   a page, and a link target's id or, below 0, the complement of a place in `names`
    linktarget      a link target, and its place in `names`
    page            a category's page, and the complement of its place in `names`; an article, and its
                    title's checksum
    page_props      a hidden category's page, and 0
    """

    keys: Ints
    values: Ints
    names: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, folder: Path, table: str) -> "Table":
        keys, values = (np.load(folder / f"{table}-{part}.npy") for part in ("keys", "values"))
        return cls(keys, values, json.loads((folder / f"{table}.json").read_bytes()))


def title_checksum(title: str) -> int:
    return zlib.crc32(title.replace(" ", "_").encode())


def extract(table: str, path: Path, columns: list[str], folder: Path) -> None:
    reader = _Reader(path, columns)
    keys, values = array("q"), array("q")
    for batch_keys, batch_values in getattr(reader, table)():
        keys.extend(sql.numbers(batch_keys, path.name))
        values.extend(batch_values)
    np.save(folder / f"{table}-keys.npy", np.asarray(keys))
    np.save(folder / f"{table}-values.npy", np.asarray(values))
    (folder / f"{table}.json").write_text(json.dumps([normalise(sql.text(name)) for name in reader.names]))


Batches = Iterator[tuple[list[bytes], list[int]]]


@dataclass
class _Reader:
    path: Path
    columns: list[str]
    names: dict[bytes, int] = field(default_factory=dict)

    def _rows(self, *wanted: str) -> Iterator[list[list[bytes]]]:
        chunks = (chunk for _, chunk in packing.stream(self.path))
        return sql.rows(chunks, self.columns, list(wanted), self.path.name)

    def _place(self, name: bytes) -> int:
        return self.names.setdefault(name, len(self.names))

    def _are_in(self, namespace: int, literals: list[bytes]) -> list[bool]:
        return [number == namespace for number in sql.numbers(literals, self.path.name)]

    def categorylinks(self) -> Batches:
        if "cl_target_id" not in self.columns:
            for pages, names in self._rows("cl_from", "cl_to"):
                yield pages, [~self._place(name) for name in names]
        elif "cl_to" not in self.columns:
            for pages, targets in self._rows("cl_from", "cl_target_id"):
                yield pages, [max(target, 0) for target in sql.numbers(targets, self.path.name)]
        else:
            # During the change of schema, a row may have either column filled, or both.
            for pages, names, targets in self._rows("cl_from", "cl_to", "cl_target_id"):
                pairs = zip(names, sql.numbers(targets, self.path.name), strict=True)
                yield (
                    pages,
                    [max(id_, 0) if name in (b"''", b"NULL") else ~self._place(name) for name, id_ in pairs],
                )

    def linktarget(self) -> Batches:
        for targets, namespaces, titles in self._rows("lt_id", "lt_namespace", "lt_title"):
            wanted = self._are_in(CATEGORY, namespaces)
            yield list(compress(targets, wanted)), [self._place(title) for title in compress(titles, wanted)]

    def page(self) -> Batches:
        optional = [column for column in self.columns if column == "page_is_redirect"]
        for pages, namespaces, titles, *flags in self._rows(
            "page_id", "page_namespace", "page_title", *optional
        ):
            wanted = self._are_in(CATEGORY, namespaces)
            yield list(compress(pages, wanted)), [~self._place(title) for title in compress(titles, wanted)]
            wanted = self._are_in(ARTICLE, namespaces)
            if flags:
                wanted = [is_in and flag != b"1" for is_in, flag in zip(wanted, flags[0], strict=True)]
            yield (
                list(compress(pages, wanted)),
                [title_checksum(sql.text(t)) for t in compress(titles, wanted)],
            )

    def page_props(self) -> Batches:
        for pages, properties in self._rows("pp_page", "pp_propname"):
            hidden = list(compress(pages, (sql.text(name) == "hiddencat" for name in properties)))
            yield hidden, [0] * len(hidden)
