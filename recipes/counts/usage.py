"""Make lexicon/data/usage.npz: python -m recipes.counts.usage snow-t15.xlsx SELECTION..."""

import json
import math
import os
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, islice
from pathlib import Path

import django
import numpy as np
import openpyxl
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

from lexicon.counts import usage
from lexicon.counts.usage import LINKS
from lexicon.dictionary import glosses, levels, store
from lexicon.sudachi import analyse

HABIT_DIMENSIONS = 96
# SNOW is small, but it is the only everyday modern Japanese here: one sighting there is enough to be kept.
EVERYDAY_WEIGHT = 2
MIN_COUNT = 2
TRANSLATIONS = 12


def normal_forms_of(text: str) -> list[str]:
    return [word.normalized_form() for word in analyse(text) if word.part_of_speech()[0] != "補助記号"]


def read_snow(path: Path) -> list[tuple[str, str, str]]:
    """Each sentence, its easy version and its English."""
    rows = openpyxl.load_workbook(path, read_only=True).worksheets[0].iter_rows(min_row=2, values_only=True)
    return [(str(row[1]), str(row[2]), str(row[3])) for row in rows if all(row[1:4])]


def translations(parallel: dict[str, str], index: dict[str, int]) -> str:
    """For each word, the English stems that its sentences' translations hold unusually often."""
    english: Counter[str] = Counter()
    japanese: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for text, translation in parallel.items():
        stems = set(glosses.stems(translation)) - glosses.FUNCTION_WORDS
        english.update(stems)
        for normal_form in index.keys() & normal_forms_of(text):
            japanese[normal_form] += 1
            together[normal_form].update(stems)
    profiles = {}
    for normal_form, seen in sorted(japanese.items()):
        weights = {
            stem: count * math.log(len(parallel) / english[stem])
            for stem, count in sorted(together[normal_form].items())
            if count / seen > 8 * english[stem] / len(parallel) and (count > 1 or seen < 6)
        }
        best = sorted(weights, key=lambda stem: -weights[stem])[:TRANSLATIONS]
        # The length of a profile, from 0 to 1, says how far it can be trusted.
        scale = seen / (seen + 3) / (math.hypot(*(weights[stem] for stem in best)) or 1)
        profiles[normal_form] = {stem: round(weights[stem] * scale, 2) for stem in best}
    return json.dumps(profiles, separators=(",", ":"))


def count_rewrites(pairs: list[tuple[list[str], list[str]]], index: dict[str, int]) -> NDArray[np.int32]:
    counts: Counter[tuple[int, int]] = Counter()
    for hard, easy in pairs:
        for change, a, b, c, d in SequenceMatcher(None, hard, easy, autojunk=False).get_opcodes():
            old, new = (
                [index[normal_form] for normal_form in part if normal_form in index]
                for part in (hard[a:b], easy[c:d])
            )
            if change == "replace" and len(old) == len(new) == 1:
                counts[old[0], new[0]] += 1
    return np.array([(*pair, count) for pair, count in sorted(counts.items())], np.int32)


def batches(lines: Iterator[list[str]], codes: dict[str, int]) -> Iterator[NDArray[np.int64]]:
    """A word is its row, a link is minus its place in LINKS, and anything else is below both."""
    other = -len(LINKS)
    while batch := list(islice(lines, 50_000)):
        yield np.array(
            [codes.get(normal_form, other) for line in batch for normal_form in (*line, "", "")], np.int64
        )


def count(lines: Iterable[list[str]], snow: Path, cache_dir: Path) -> None:
    entries = [entry for entry in store.load(cache_dir).content_words() if entry.normal_form]
    normal_forms = sorted({entry.normal_form for entry in entries} - set(LINKS))
    index = {normal_form: row for row, normal_form in enumerate(normal_forms)}
    size, links = len(normal_forms), len(LINKS)
    codes = index | {link: -place for place, link in enumerate(LINKS) if link}
    takes_suru = np.zeros(size, bool)
    takes_suru[
        [
            index[e.normal_form]
            for e in entries
            if "vs" in e.tags and e.pos != "verb" and e.normal_form in index
        ]
    ] = True
    rows_of_snow = read_snow(snow)
    everyday = [(normal_forms_of(hard), normal_forms_of(easy)) for hard, easy, _ in rows_of_snow]
    parallel = {hard: english for hard, _, english in rows_of_snow} | levels.example_sentences()

    before, after = np.zeros((size, links), np.int32), np.zeros((size, links), np.int32)
    matrix = sparse.csr_array((size * links, size), dtype=np.int32)
    for text in batches(chain(lines, [hard for hard, _ in everyday] * EVERYDAY_WEIGHT), codes):
        left, middle, right = text[:-2], text[1:-1], text[2:]
        link = np.where((text < 0) & (text > -links), -text, 0)
        word = middle >= 0
        np.add.at(after, (middle[word], link[2:][word]), 1)
        as_verb = word & (~takes_suru[middle.clip(0)] | (right == codes["為る"]))
        np.add.at(before, (middle[as_verb], link[:-2][as_verb]), 1)
        adjacent = (left >= 0) & word
        linked = (left >= 0) & (link[1:-1] > 0) & (right >= 0)
        rows = np.concatenate([left[adjacent] * links, left[linked] * links + link[1:-1][linked]])
        columns = np.concatenate([middle[adjacent], right[linked]])
        matrix += sparse.coo_array(
            (np.ones(len(rows), np.int32), (rows, columns)), shape=matrix.shape
        ).tocsr()

    seen = matrix.tocoo()
    kept = seen.data >= MIN_COUNT
    np.savez_compressed(
        usage.FILE,
        keys=np.array(normal_forms),
        totals=after.sum(axis=1),
        before=before,
        after=after,
        habits=habits(seen, size),
        triple_steps=np.diff(seen.row[kept].astype(np.int64) * size + seen.col[kept], prepend=0).astype(
            np.uint32
        ),
        triple_counts=seen.data[kept].clip(max=65535).astype(np.uint16),
        rewrites=count_rewrites(everyday, index),
        translations=np.frombuffer(translations(parallel, index).encode(), np.uint8),
    )


def habits(seen: sparse.coo_array, size: int) -> NDArray[np.int8]:
    """Positive pointwise mutual information between a word and its (side, link, partner) slots, reduced."""
    first, link = np.divmod(seen.row.astype(np.int64), len(LINKS))
    words = np.concatenate([seen.col, first])
    slots = np.concatenate([seen.row, (size + seen.col) * len(LINKS) + link])
    # Words that merely touch are mostly compounds, which say less about where a word can stand.
    counts = np.tile(seen.data * np.where(link == 0, 0.3, 1.0), 2)
    by_word, by_slot = np.bincount(words, counts), np.bincount(slots, counts) ** 0.75
    information = np.log(counts * by_slot.sum() / (by_word[words] * by_slot[slots])).clip(0)
    weighted = sparse.csr_array((information * counts / (counts + 1), (words, slots)), dtype=np.float32)
    weighted.resize((size, weighted.shape[1]))
    weighted = weighted[
        :, np.flatnonzero(np.bincount(slots) > 2)
    ]  # a slot with one or two words compares nothing
    weighted = sparse.diags_array(1 / np.sqrt((weighted * weighted).sum(axis=1)).clip(1e-9)) @ weighted
    vectors, strengths, _ = svds(weighted, k=HABIT_DIMENSIONS + 1, rng=0)
    vectors = (vectors * np.sqrt(strengths))[:, :-1]  # the strongest direction is only frequency
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9) * 60).round().astype(np.int8)


def with_selections(
    counter: Callable[[Iterable[list[str]], Path, Path], None], snow: str, *selections: str
) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
    django.setup()
    from django.conf import settings

    from corpora import corpus_file
    from corpora.models import Selection

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tokens.txt"
        corpus_file.write(path, [Selection.objects.named(name).part() for name in selections])
        with path.open(encoding="utf-8") as lines:
            counter(map(str.split, lines), Path(snow), settings.CACHE_DIR)


if __name__ == "__main__":
    with_selections(count, *sys.argv[1:])
