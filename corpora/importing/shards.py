"""The parts of an import that run side by side. Each reads its own input and writes its own files."""

import gzip
import hashlib
import io
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from corpora.importing import tables
from corpora.reading import delimited, packing, pages
from corpora.reading.pieces import Piece
from corpora.reading.sources import WIKI_KINDS
from corpora.store import shard_file
from corpora.tokens.encoder import Encoder

NO_PAGE = -1
WANTED_IDS, WANTED_PLACES = "scratch/wanted-ids.npy", "scratch/wanted-places.npy"

_as_json = json.JSONEncoder(ensure_ascii=False).encode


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
        (folder / "scratch" / f"{shard}.json").write_bytes(_as_json(vars(self)).encode())


def copy_to_frames(path: str, encoding: str, copy: str, separator: str = "") -> list[int]:
    """As UTF-8; a table, which has a separator, as JSON Lines."""
    chunks, name = packing.stream(Path(path)), Path(path).name
    content = (
        (chunk for _, chunk in chunks) if encoding == "utf-8" else packing.as_utf8(chunks, encoding, name)
    )
    if separator:
        content = delimited.as_json_lines(content, separator, name)
    return packing.write_frames(content, Path(copy))


def read_table(folder: str, table: str, path: str, columns: list[str]) -> None:
    tables.extract(table, Path(path), columns, Path(folder, "scratch"))


def list_pages(folder: str, shard: int, piece: dict[str, Any], has_page_ids: bool) -> None:
    """Notes with no tokens, for an outline."""
    notes = Notes()
    for _ in _articles(Piece(**piece), has_page_ids, notes, []):
        notes.ends.append(0)
        notes.tokens.append(0)
    notes.save(Path(folder), shard)


def tokenise(folder: str, shard: int, piece: dict[str, Any], has_page_ids: bool, forms: str) -> None:
    """An import of some categories has left the ids of their pages in `scratch`, or else their places."""
    root, source, places = Path(folder), Piece(**piece), None
    if (root / WANTED_IDS).exists():
        source.page_ids = set(np.load(root / WANTED_IDS).tolist())
    elif (root / WANTED_PLACES).exists():
        rows = np.load(root / WANTED_PLACES)
        places = set(rows["line"][rows["shard"] == shard].tolist())
    encoder, notes = Encoder(Path(forms)), Notes()
    redirects: list[tuple[str, str]] = []
    packed = gzip.GzipFile(shard_file(root, shard, "text.jsonl.gz"), "wb", compresslevel=1, mtime=0)
    with io.BufferedWriter(packed, 1 << 16) as texts:
        for page in _articles(source, has_page_ids, notes, redirects, places):
            encoder.add(page.text)
            document = {"id": page.id, "title": page.title, "text": page.text}
            texts.write(_as_json(document).encode() + b"\n")
    encoded = encoder.finish()
    np.save(shard_file(root, shard, "tokens.npy"), encoded.ids)
    shard_file(root, shard, "words.txt").write_bytes("\n".join(encoded.words).encode())
    shard_file(root, shard, "redirects.json").write_bytes(_as_json(redirects).encode())
    notes.ends, notes.tokens = encoded.ends.tolist(), encoded.tokens.tolist()
    notes.save(root, shard)


def _articles(
    piece: Piece,
    has_page_ids: bool,
    notes: Notes,
    redirects: list[tuple[str, str]],
    places: set[int] | None = None,
) -> Iterator[pages.Page]:
    """The piece's articles, or those at these places among them. Every page is noted on the way."""
    dropped, place = Counter[str](), count()
    for page in pages.pages(piece):
        if isinstance(page, str):
            dropped[page] += 1
        elif page.redirect:
            redirects.append((page.title, page.redirect))
            dropped["redirect"] += 1
        elif page.namespace == pages.CATEGORY:
            notes.category_pages.append((_page_id(page), page.title, page.hidden, page.categories))
            dropped["category_page"] += 1
        elif places is not None and next(place) not in places:
            dropped["other_category"] += 1
        else:
            notes.page_ids.append(_page_id(page) if has_page_ids else NO_PAGE)
            notes.titles.append(" ".join(page.title.split()))
            notes.fingerprints.append(_fingerprint(page, piece.kind))
            notes.categories.append(page.categories)
            yield page
    notes.dropped = dict(dropped)


def _page_id(page: pages.Page) -> int:
    return page.id if isinstance(page.id, int) and 0 <= page.id < 1 << 63 else NO_PAGE


def _fingerprint(page: pages.Page, kind: str) -> int:
    """Equal for two copies of one page. A text with no id is nobody's copy, and gets 0."""
    if page.id is None:
        return 0
    identity = f"{page.id}\n{page.title}\n{'' if kind in WIKI_KINDS else page.text}"
    return int.from_bytes(hashlib.blake2b(identity.encode(), digest_size=8).digest())
