"""Writes what a wordbook writer is given: about 200 words, each with its senses and its neighbours.

python -m recipes.wordbook.worksheets CACHE_DIR FOLDER
"""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from embeddings.store import Vectors
from lexicon.dictionary import store
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import hiragana
from lexicon.sudachi import analyse

SIZE = 200
NEIGHBOURS = 10
MORE_WORDS = Path(__file__).with_name("more-words.tsv")
STARTER = Path(__file__).parents[2] / "embeddings" / "data" / "starter"


def forms(worksheet: Path) -> dict[int, tuple[str, ...]]:
    rows = (line.split(" | ") for line in worksheet.read_text("utf-8").splitlines())
    return {int(row[0]): tuple(row[1].split()) for row in rows}


class Writer:
    def __init__(self, lexicon: store.Lexicon) -> None:
        self.vectors = Vectors.open(STARTER)
        self.known = [entry for entry in lexicon.content_words() if entry.normal_form in self.vectors]
        self.matrix = self.vectors.unit(entry.normal_form for entry in self.known)

    def line(self, entry: Entry) -> str:
        written = dict.fromkeys((entry.spelling, entry.reading, *entry.forms))
        senses = " ".join(f"({n}) {'; '.join(s.glosses[:3])}" for n, s in enumerate(entry.senses[:4], 1))
        listed = f" [listed as: {'; '.join(entry.listed_meanings[:2])}]" if entry.listed_meanings else ""
        tags = ",".join(tag for tag in entry.tags if tag != "other")
        columns = (str(entry.id), " ".join(written), entry.level, f"{tags} {senses[:200]}{listed}")
        return " | ".join((*columns, " ".join(self.neighbours(entry))))

    def neighbours(self, entry: Entry) -> list[str]:
        normal_forms = (
            [entry.normal_form]
            if entry.normal_form
            else [word.normalized_form() for word in analyse(entry.spelling)]
        )
        if len(normal_forms) > 1 or normal_forms[0] not in self.vectors:
            return []
        nearest = np.argsort(-(self.matrix @ self.vectors.unit(normal_forms)[0]))[:200]
        fitting = (
            other.spelling
            for other in map(self.known.__getitem__, nearest)
            if other.normal_form != normal_forms[0]
            and other.grade <= max(entry.grade + 1, 2) + (entry.level == "N1")
        )
        return list(dict.fromkeys(fitting))[:NEIGHBOURS]


def groups(lexicon: store.Lexicon) -> Iterator[tuple[str, list[Entry]]]:
    for level in LEVELS:
        yield level.lower(), [entry for entry in lexicon.entries if entry.level == level and entry.pos]
    if MORE_WORDS.exists():
        levels = {
            int(row.split("\t")[0]): row.split("\t")[2] for row in MORE_WORDS.read_text("utf-8").splitlines()
        }
        more = list(filter(None, map(lexicon.entry, levels)))
        for entry in more:
            entry.level = levels[entry.id]
        yield "more", more


def main(cache_dir: Path, folder: Path) -> None:
    lexicon = store.load(cache_dir)
    writer = Writer(lexicon)
    folder.mkdir(parents=True, exist_ok=True)
    for name, entries in groups(lexicon):
        entries.sort(key=lambda entry: (hiragana(entry.reading), entry.id))
        size = math.ceil(len(entries) / math.ceil(len(entries) / SIZE))
        for number, start in enumerate(range(0, len(entries), size), 1):
            lines = (writer.line(entry) + "\n" for entry in entries[start : start + size])
            (folder / f"{name}-{number:02}.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
