"""The category graph, as arrays on disk. A category is its place among the sorted names."""

import difflib
import heapq
import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common.errors import UserError
from corpora import titles
from corpora.arrays import Ints, ranges

USUAL_TOPS = ("主題別分類", "主要カテゴリ")


@dataclass
class Lists:
    """One sorted list of numbers for each category."""

    offsets: Ints
    items: Ints

    @classmethod
    def of_pairs(cls, owners: Ints, items: Ints, categories: int) -> "Lists":
        pairs = owners.astype(np.int64) << 32 | items
        pairs.sort()
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return cls(np.searchsorted(pairs, np.arange(categories + 1) << 32), pairs.astype(np.int32))

    @classmethod
    def open(cls, folder: Path, name: str) -> "Lists":
        return cls(
            *(np.asarray(np.load(folder / f"{name}-{part}.npy", "r")) for part in ("offsets", "items"))
        )

    def save(self, folder: Path, name: str) -> None:
        np.save(folder / f"{name}-offsets.npy", self.offsets)
        np.save(folder / f"{name}-items.npy", self.items)

    def __getitem__(self, category: int) -> Ints:
        return self.items[self.offsets[category] : self.offsets[category + 1]]

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.offsets)

    def gather(self, categories: Ints) -> tuple[Ints, Ints]:
        """The items of all these categories, and beside each the category that it came from."""
        positions = ranges(self.offsets[categories], self.offsets[categories + 1])
        return self.items[positions], np.repeat(categories.astype(np.int32), self.sizes[categories])


@dataclass(eq=False)
class Graph:
    names: list[str]
    hidden: NDArray[np.bool_]
    children: Lists
    members: Lists

    @classmethod
    def open(cls, folder: Path) -> "Graph":
        names = (folder / "categories.txt").read_bytes().decode().split("\n")[:-1]
        hidden = np.load(folder / "hidden.npy")
        return cls(names, hidden, Lists.open(folder, "children"), Lists.open(folder, "members"))

    def save(self, folder: Path) -> None:
        (folder / "categories.txt").write_bytes("".join(f"{name}\n" for name in self.names).encode())
        np.save(folder / "hidden.npy", self.hidden)
        self.children.save(folder, "children")
        self.members.save(folder, "members")

    def __len__(self) -> int:
        return len(self.names)

    def get(self, typed: str) -> int | None:
        for name in map(titles.normalise, (typed, titles.without_prefix(typed))):
            place = bisect_left(self.names, name)
            if self.names[place : place + 1] == [name]:
                return place
        return None

    def find(self, typed: str) -> int:
        if (category := self.get(typed)) is not None:
            return category
        if not self.names:
            raise UserError("This corpus has no categories. Name none, to select all its articles.")
        if near := self.near(typed):
            raise UserError(
                "There is no category “%(name)s”. Did you mean %(near)s?",
                name=typed,
                near=", ".join(self.names[category] for category in near),
            )
        raise UserError(
            "There is no category “%(name)s”. Search the corpus's category tree for it.", name=typed
        )

    @cached_property
    def folded(self) -> list[str]:
        return titles.folded("\n".join(self.names)).split("\n") if self.names else []

    @cached_property
    def _folded_lines(self) -> tuple[str, Ints]:
        return "\n".join(self.folded), np.cumsum([len(name) + 1 for name in self.folded])

    def holding(self, text: str) -> list[int]:
        """The categories whose folded name holds this text."""
        if not text:
            return list(range(len(self)))
        lines, ends = self._folded_lines
        places = [found.start() for found in re.finditer(re.escape(text) + ".*", lines)]
        return np.searchsorted(ends, places, "right").tolist()

    def search(self, typed: str, limit: int) -> list[int]:
        """Names that hold every word typed, shortest first."""
        first, *others = _searched(typed).split() or [""]
        found = self.holding(first)
        for word in others:
            found = [category for category in found if word in self.folded[category]]
        return heapq.nsmallest(limit, found, key=lambda category: len(self.names[category]))

    def near(self, typed: str, limit: int = 5) -> list[int]:
        wanted = _searched(typed)
        letters = set(wanted)
        overlaps = (
            (len(letters.intersection(name)) / (len(name) + len(wanted)), category)
            for category, name in enumerate(self.folded)
            if not letters.isdisjoint(name)
        )
        likely = {self.folded[category]: category for _, category in heapq.nlargest(300, overlaps)}
        return [likely[name] for name in difflib.get_close_matches(wanted, likely, limit, cutoff=0.45)]

    def tops(self) -> Ints:
        """Where to begin browsing: the usual tops, then those with no parent, the fullest first."""
        usual = [category for category in map(self.get, USUAL_TOPS) if category is not None]
        is_orphan = np.bincount(self.children.items, minlength=len(self)) == 0
        is_orphan[usual] = False
        orphans = np.flatnonzero(is_orphan)
        if not usual and not len(orphans):
            orphans = np.arange(len(self))
        order = np.lexsort(
            (-self.members.sizes[orphans], -self.children.sizes[orphans], self.hidden[orphans])
        )
        return np.concatenate([np.array(usual, np.int64), orphans[order]])


def _searched(typed: str) -> str:
    return titles.folded(titles.normalise(titles.without_prefix(typed[:255])))
