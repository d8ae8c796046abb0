"""Dump to tokens against WikiExtractor and a SudachiPy loop; another selection against tokenising again.

pip install wikiextractor
python -m benchmarks.corpora.speed jawiki-20250801-head.xml.bz2 [--megabytes 200] [--rounds 1]
"""

import argparse
import bz2
import itertools
import json
import re
import time
from pathlib import Path

from benchmarks.corpora import measuring
from benchmarks.corpora.measuring import PROCESSES, Cost, python
from corpora import corpus_file
from corpora.rules import Rules, choose
from corpora.store import Store

BASELINE = ("-m", "benchmarks.corpora.baseline")


def repeat(head: Path, megabytes: int, dump: Path) -> None:
    """One bzip2 stream with no index, in which every copy of a page has an id and a title of its own."""
    xml = bz2.decompress(head.read_bytes())
    start, end = xml.index(b"  <page>"), xml.rindex(b"</mediawiki>")
    ids = itertools.count(1)
    with bz2.open(dump, "wb") as file:
        file.write(xml[:start])
        for copy in range(megabytes * 10**6 // (end - start) + 1):
            pages = xml[start:end].replace(b"</title>", b" %d</title>" % copy)
            file.write(re.sub(rb"(</ns>\s*<id>)\d+", lambda id_: b"%s%d" % (id_[1], next(ids)), pages))
        file.write(xml[end:])


def usual_way(dump: Path, folder: Path, *ids: Path) -> Cost:
    options = ("--json", "--no-templates", "--processes", PROCESSES, "--quiet", "--bytes", "10G")
    extracting = python("-m", "wikiextractor.WikiExtractor", dump, "--output", folder, *options)
    tokenising = python(*BASELINE, "loop", folder / "AA" / "wiki_00", folder / "tokens.txt", *ids)
    print(f"WikiExtractor: {extracting}; SudachiPy loop: {tokenising}", flush=True)
    return extracting + tokenising


def another_selection(folder: Path, articles: Path, ids: list[int]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    store = Store(measuring.corpus_folder(folder))
    chosen = choose(store, Rules(sample=25, seed=1))
    corpus_file.write(folder / "ours.txt", [(store, chosen.articles)])
    ours = Cost(time.perf_counter() - wall, time.process_time() - cpu)
    (folder / "ids.json").write_text(json.dumps([ids[article] for article in chosen.articles]))
    again = python(*BASELINE, "loop", articles, folder / "again.txt", folder / "ids.json")
    print(f"another selection of {chosen.tokens:,} tokens: {ours.wall:.2f} s; tokenising again: {again}")
    print(f"speed against tokenising again: {again.over(ours)}", flush=True)
    wall = time.perf_counter()
    store.word_counts(chosen.articles)
    corpus_file.write(folder / "shuffled.txt", [(store, chosen.articles)], seed=1)
    print(f"with counting and shuffling, which the other leaves out: {time.perf_counter() - wall:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("head", type=Path)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    with measuring.scratch() as folder:
        dump, articles = folder / "dump.xml.bz2", folder / "articles.jsonl"
        repeat(options.head, options.megabytes, dump)
        # Ours runs before and after the other, so that a drift in the machine's speed cancels out.
        runs, usual = [measuring.import_corpus("first", dump)], []
        for number in range(options.rounds):
            usual.append(usual_way(dump, folder / f"extracted{number}"))
            runs.append(measuring.import_corpus(f"again{number}", dump))
        print(f"speed against the usual way: {mean(usual).over(mean(runs))}", flush=True)
        size = sum(file.stat().st_size for file in measuring.corpus_folder(folder).rglob("*"))
        print(f"on disk: {size / 1e6:.0f} MB")

        articles.write_text(python("manage.py", "corpus", "export", "first").output)
        floor = python(*BASELINE, "analyse", articles, folder / "nothing.txt")
        print(f"Sudachi's analysis alone: {floor}; speed against it: {floor.over(mean(runs))}", flush=True)
        with articles.open() as lines:
            another_selection(folder, articles, [json.loads(line)["id"] for line in lines])


def mean(costs: list[Cost]) -> Cost:
    total = sum(costs, Cost())
    return Cost(total.wall / len(costs), total.cpu / len(costs))


if __name__ == "__main__":
    main()
