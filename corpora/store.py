"""An imported corpus on disk. An article's id is its row in the index.

corpus.json                 format, sources, the rules that limited it, dictionary and counts
articles.npy, titles.txt    the index
categories.txt, *.npy       the category graph
shards/N.tokens.npy         token ids, with 0 after each line
shards/N.words.txt          the word for each id of that shard, from 1
shards/N.text.jsonl.gz      the cleaned text
shards/N.redirects.json     pairs of a redirect's title and its target's
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from common.errors import UserError
from corpora import titles
from corpora.arrays import Ints, ranges
from corpora.graph import Graph
from corpora.reading.sources import WIKI_KINDS
from corpora.tokens.speller import Speller

FORMAT = 1
ARTICLE = np.dtype([("shard", "<u4"), ("line", "<u4"), ("start", "<u4"), ("end", "<u4"), ("tokens", "<u4")])
BATCH_TOKENS = 500_000


def shard_file(folder: Path, shard: int, part: str) -> Path:
    return folder / "shards" / f"{shard:05}.{part}"


@lru_cache(maxsize=4)
def opened(folder: Path) -> "Store":
    return Store(folder)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.about: dict[str, Any] = json.loads((folder / "corpus.json").read_bytes())
        except FileNotFoundError:
            raise UserError("This corpus's files are missing. Delete it and import it again.") from None
        if self.about["format"] != FORMAT:
            raise UserError("This corpus was imported by another version of quizgen. Import it again.")
        self.index = np.asarray(np.load(folder / "articles.npy", "r"))

    def from_wikipedia(self, articles: Ints) -> Ints:
        """Those of the articles that came from a dump or were fetched."""
        if "wikipedia_shards" in self.about:
            return articles[np.isin(self.index["shard"][articles], self.about["wikipedia_shards"])]
        # Release 0.1.0 recorded only the files.
        is_wiki = self._was_fetched or any(one["kind"] in WIKI_KINDS for one in self.about["sources"])
        return articles if is_wiki else articles[:0]

    @property
    def _was_fetched(self) -> bool:
        return any(source["name"].endswith(".wikipedia.org.jsonl") for source in self.about["sources"])

    @property
    def is_partial(self) -> bool:
        """Whether only some categories were imported or fetched."""
        return bool(self.about.get("only")) or self._was_fetched or "other_category" in self.about["dropped"]

    def __len__(self) -> int:
        return len(self.index)

    @property
    def token_counts(self) -> Ints:
        """The number of tokens in each article."""
        return self.index["tokens"]

    def count_tokens(self, articles: Ints) -> int:
        return int(self.token_counts[articles].sum(dtype=np.int64))

    @cached_property
    def graph(self) -> Graph:
        return Graph.open(self.folder)

    @cached_property
    def _titles(self) -> tuple[bytes, Ints]:
        lines = b"\n" + (self.folder / "titles.txt").read_bytes()
        return lines, np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n"))

    def title(self, article: int) -> str:
        lines, breaks = self._titles
        return lines[breaks[article] + 1 : breaks[article + 1]].decode()

    def find_title(self, typed: str) -> int | None:
        lines, breaks = self._titles
        for title in (" ".join(typed.split()), titles.normalise(typed)):
            if (found := lines.find(f"\n{title}\n".encode())) >= 0:
                return int(np.searchsorted(breaks, found))
        return None

    def redirects(self, articles: Ints) -> dict[str, list[str]]:
        """The titles that lead to each of these articles' titles. Release 0.1.0 kept none."""
        found: dict[str, list[str]] = {self.title(article): [] for article in articles.tolist()}
        for path in sorted(self.folder.glob("shards/*.redirects.json")):
            for name, title in json.loads(path.read_bytes()):
                if title in found:
                    found[title].append(name)
        return found

    def documents(self, chosen: Ints | None = None) -> Iterator[dict[str, Any]]:
        """Each article's `id` (the source's own, else its number from 1), `title` and cleaned `text`."""
        for shard, articles in self._by_shard(np.arange(len(self)) if chosen is None else chosen):
            by_line = dict(zip(self.index["line"][articles].tolist(), articles.tolist(), strict=True))
            with gzip.open(shard_file(self.folder, shard, "text.jsonl.gz")) as file:
                for number, line in enumerate(file):
                    if number in by_line:
                        document = json.loads(line)
                        yield (
                            document
                            if document["id"] is not None
                            else {**document, "id": by_line[number] + 1}
                        )

    def text_of_tokens(self, articles: Ints) -> Iterator[bytes]:
        """These articles in the corpus's order, as batches of whole lines with spaces between tokens."""
        for shard, inside in self._by_shard(articles):
            speller = Speller(shard_file(self.folder, shard, "words.txt").read_bytes())
            yield from (speller.text(ids) for ids, _ in self._token_ids(shard, inside))

    def word_counts(self, articles: Ints, most: int | None = None) -> Counter[str]:
        """With `most`, a word counts at most that often in one article."""
        counts: Counter[str] = Counter()
        for shard, inside in self._by_shard(articles):
            words = self._words(shard)
            found = np.zeros(len(words) + 1, np.int64)
            for ids, lengths in self._token_ids(shard, inside):
                if most:
                    owners = np.repeat(np.arange(len(lengths)), lengths)
                    pairs, times = np.unique(owners << 32 | ids, return_counts=True)
                    ids = np.repeat(pairs & 0xFFFF_FFFF, times.clip(max=most))
                found += np.bincount(ids, minlength=len(found))
            used = np.flatnonzero(found[1:])
            for word, count in zip(used.tolist(), found[1:][used].tolist(), strict=True):
                counts[words[word].decode()] += count
        return counts

    def numbered(self, articles: Ints, numbers: Mapping[str, int]) -> Iterator[tuple[Ints, Ints]]:
        """Batches of the tokens that have a number, as those numbers, and beside each one its line's."""
        for shard, inside in self._by_shard(articles):
            table = np.array([-1, *(numbers.get(word.decode(), -1) for word in self._words(shard))])
            for ids, _ in self._token_ids(shard, inside):
                kept = table[ids] >= 0
                yield table[ids[kept]], np.cumsum(ids == 0)[kept]

    def _by_shard(self, articles: Ints) -> Iterator[tuple[int, Ints]]:
        articles = np.sort(np.asarray(articles, np.int64))
        shards, firsts = np.unique(self.index["shard"][articles], return_index=True)
        return zip(shards.tolist(), np.split(articles, firsts[1:]), strict=False)

    def _words(self, shard: int) -> list[bytes]:
        return shard_file(self.folder, shard, "words.txt").read_bytes().split(b"\n")

    def _token_ids(self, shard: int, articles: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Batches of articles: their ids end to end, and how many belong to each."""
        tokens = np.asarray(np.load(shard_file(self.folder, shard, "tokens.npy"), "r"))
        rows = self.index[articles]
        batches = np.cumsum(rows["tokens"], dtype=np.int64) // BATCH_TOKENS
        for batch in np.split(rows, np.flatnonzero(np.diff(batches)) + 1):
            yield tokens[ranges(batch["start"], batch["end"])], batch["end"] - batch["start"]
