"""The parts of an import that run side by side. Each reads its own input and writes its own files."""

import gzip
import hashlib
import json
from array import array
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from corpora.importing import tables
from corpora.reading import packing, pages
from corpora.reading.pieces import Piece
from corpora.store import shard_file
from corpora.tokens import END_OF_LINE, Encoder

# In these formats an id is the wiki's page id, so a page that comes again is the same page.
WIKI_KINDS = ("xml", "cirrus", "extracted")
NO_PAGE = -1


@dataclass
class Notes:
    """What the index and the graph need from a shard, with one entry for each article in most lists."""

    page_ids: list[int] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    fingerprints: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    categories: list[list[str]] = field(default_factory=list)
    category_pages: list[tuple[int, str, bool, list[str]]] = field(default_factory=list)
    """Page id, title, whether hidden, and parents."""
    dropped: dict[str, int] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path, shard: int) -> "Notes":
        return cls(**json.loads((folder / "scratch" / f"{shard}.json").read_bytes()))

    def save(self, folder: Path, shard: int) -> None:
        (folder / "scratch" / f"{shard}.json").write_bytes(
            json.dumps(vars(self), ensure_ascii=False).encode()
        )


def copy_to_frames(path: str, encoding: str, copy: str) -> list[int]:
    chunks = packing.stream(Path(path))
    content = (
        (chunk for _, chunk in chunks)
        if encoding == "utf_8"
        else packing.as_utf8(chunks, encoding, Path(path).name)
    )
    return packing.write_frames(content, Path(copy))


def read_table(folder: str, table: str, path: str, columns: list[str]) -> None:
    tables.extract(table, Path(path), columns, Path(folder, "scratch"))


def tokenise(folder: str, shard: int, piece: dict[str, Any], has_page_ids: bool) -> None:
    root, source = Path(folder), Piece(**piece)
    encoder, ids, notes, dropped = Encoder(), array("I"), Notes(), Counter[str]()
    with gzip.GzipFile(shard_file(root, shard, "text.jsonl.gz"), "wb", compresslevel=1, mtime=0) as texts:
        for page in pages.pages(source):
            if isinstance(page, str):
                dropped[page] += 1
            elif page.namespace == pages.CATEGORY:
                notes.category_pages.append((_page_id(page), page.title, page.hidden, page.categories))
                dropped["category_page"] += 1
            else:
                encoded = encoder.encode(page.text)
                ids.frombytes(encoded.tobytes())
                notes.page_ids.append(_page_id(page) if has_page_ids else NO_PAGE)
                notes.titles.append(" ".join(page.title.split()))
                notes.fingerprints.append(_fingerprint(page, source.kind))
                notes.ends.append(len(ids))
                notes.tokens.append(int(np.count_nonzero(encoded != END_OF_LINE)))
                notes.categories.append(page.categories)
                document = {"id": page.id, "title": page.title, "text": page.text}
                texts.write(json.dumps(document, ensure_ascii=False).encode() + b"\n")
    words = list(encoder.words)
    np.save(shard_file(root, shard, "tokens.npy"), np.asarray(ids).astype(np.min_scalar_type(len(words))))
    shard_file(root, shard, "words.txt").write_bytes("\n".join(words[1:]).encode())
    notes.dropped = dict(dropped)
    notes.save(root, shard)


def _page_id(page: pages.Page) -> int:
    return page.id if isinstance(page.id, int) and 0 <= page.id < 1 << 63 else NO_PAGE


def _fingerprint(page: pages.Page, kind: str) -> int:
    """Equal for two copies of one page. A text with no id is nobody's copy, and gets 0."""
    if page.id is None:
        return 0
    identity = f"{page.id}\n{page.title}\n{'' if kind in WIKI_KINDS else page.text}"
    return int.from_bytes(hashlib.blake2b(identity.encode(), digest_size=8).digest())
