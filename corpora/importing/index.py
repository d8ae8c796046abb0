"""Joins the shards' notes into the article index, in the shards' order, leaving out repeated pages."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from common.progress import Progress
from corpora.importing.shards import Notes
from corpora.importing.tables import title_checksum
from corpora.store import ARTICLE
from corpora.titles import normalise


class Numbering(dict[str, int]):
    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]


@dataclass
class Pairs:
    first: "array[int]" = field(default_factory=lambda: array("i"))
    second: "array[int]" = field(default_factory=lambda: array("i"))

    def add(self, first: int, seconds: list[int]) -> None:
        self.first.extend([first] * len(seconds))
        self.second.extend(seconds)


@dataclass
class Found:
    """What the text files say. A category is its number in `names`."""

    page_ids: "array[int]" = field(default_factory=lambda: array("q"))
    title_checksums: "array[int]" = field(default_factory=lambda: array("q"))
    tokens: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    names: Numbering = field(default_factory=Numbering)
    category_pages: dict[int, int] = field(default_factory=dict)
    """Each category that has a page, and the page's id."""
    hidden: list[int] = field(default_factory=list)
    filed: Pairs = field(default_factory=Pairs)
    """Articles and their categories."""
    nested: Pairs = field(default_factory=Pairs)
    """Categories and their parents."""


def write(folder: Path, shards: int, progress: Progress) -> Found:
    progress.phase("Indexing the articles", 2 * shards)
    is_first = _first_copies(folder, shards, progress)
    index = np.zeros(len(is_first), ARTICLE)
    found, row = Found(), 0
    with (folder / "titles.txt").open("wb") as titles:
        for shard in range(shards):
            notes = Notes.load(folder, shard)
            rows = index[row : row + len(notes.ends)]
            rows["shard"], rows["line"], rows["tokens"] = shard, np.arange(len(rows)), notes.tokens
            rows["start"], rows["end"] = [0, *notes.ends][:-1], notes.ends
            for line in np.flatnonzero(is_first[row : row + len(rows)]).tolist():
                titles.write(notes.titles[line].encode() + b"\n")
                found.filed.add(len(found.page_ids), [found.names[name] for name in notes.categories[line]])
                found.page_ids.append(notes.page_ids[line])
                found.title_checksums.append(title_checksum(notes.titles[line]))
            _add_category_pages(found, notes)
            found.dropped.update(notes.dropped)
            row += len(rows)
            progress.advance()
    index = index[is_first]
    np.save(folder / "articles.npy", index)
    found.tokens = int(index["tokens"].sum(dtype=np.int64))
    found.dropped += Counter(duplicate=row - len(index))
    return found


def _first_copies(folder: Path, shards: int, progress: Progress) -> np.ndarray:
    fingerprints = array("Q")
    for shard in range(shards):
        fingerprints.extend(Notes.load(folder, shard).fingerprints)
        progress.advance()
    is_first = np.asarray(fingerprints) == 0
    is_first[np.unique(fingerprints, return_index=True)[1]] = True
    return is_first


def _add_category_pages(found: Found, notes: Notes) -> None:
    for page_id, title, hidden, parents in notes.category_pages:
        if name := normalise(title):
            category = found.names[name]
            found.category_pages[category] = page_id
            found.nested.add(category, [found.names[parent] for parent in parents])
            if hidden:
                found.hidden.append(category)
