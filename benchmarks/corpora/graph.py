"""Import and preview of a generated graph: 1.5 million articles, 300,000 categories and 12 million links.

python -m benchmarks.corpora.graph [--scale 1.0]
"""

import argparse
import gzip
import itertools
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.corpora import measuring
from corpora import insight
from corpora.rules import MAINTENANCE, Rules, choose
from corpora.store import Store

FIRST_CATEGORY_PAGE = 5_000_000


def name(category: int) -> str:
    return f"分野{category}の{'スタブ' if category % 50 == 49 else '事柄'}"


def write_table(folder: Path, table: str, columns: str, rows: Iterable[str]) -> None:
    definitions = ",\n".join(f"  `{column}` varbinary(255)" for column in columns.split())
    rows = iter(rows)
    with gzip.open(folder / f"{table}.sql.gz", "wt", compresslevel=1) as file:
        file.write(f"CREATE TABLE `{table}` (\n{definitions}\n);\n")
        while batch := ",".join(itertools.islice(rows, 10_000)):
            file.write(f"INSERT INTO `{table}` VALUES {batch};\n")


def generate(folder: Path, articles: int, categories: int, links: int) -> None:
    """A tree with two more parents a category, so with cycles. A few categories hold very many articles."""
    random = np.random.default_rng(1)
    children = np.arange(1, categories)
    parents = [(children - 1) // 6, *random.integers(categories, size=(2, len(children)))]
    filed = links - 3 * len(children)
    pages = np.concatenate(
        [np.arange(filed) * articles // filed + 1, np.tile(children + FIRST_CATEGORY_PAGE, 3)]
    )
    targets = np.concatenate([(categories * random.random(filed) ** 3).astype(int), *parents]) + 1
    write_table(
        folder,
        "categorylinks",
        "cl_from cl_sortkey cl_timestamp cl_sortkey_prefix cl_type cl_collation_id cl_target_id",
        (
            f"({page},'きじ\\n記事{page}','2026-01-01 00:00:00','きじ','page',1,{target})"
            for page, target in zip(pages.tolist(), targets.tolist(), strict=True)
        ),
    )
    titles = [(id_, 0, f"記事{id_}") for id_ in range(1, articles + 1)]
    titles += [(FIRST_CATEGORY_PAGE + category, 14, name(category)) for category in range(categories)]
    write_table(folder, "page", "page_id page_namespace page_title", (repr(row) for row in titles))
    targets_rows = (f"({category + 1},14,'{name(category)}')" for category in range(categories))
    write_table(folder, "linktarget", "lt_id lt_namespace lt_title", targets_rows)
    hidden = (f"({FIRST_CATEGORY_PAGE + category},'hiddencat','')" for category in range(99, categories, 100))
    write_table(folder, "page_props", "pp_page pp_propname pp_value", hidden)
    with (folder / "pages.xml").open("w") as file:
        file.write("<mediawiki>\n")
        for id_, namespace, title in titles:
            prefix = "Category:" if namespace else ""
            file.write(
                f"<page><title>{prefix}{title}</title><ns>{namespace}</ns><id>{id_}</id>"
                f"<revision><text>第{id_}番の話。</text></revision></page>\n"
            )
        file.write("</mediawiki>\n")


def preview(store: Store, label: str, rules: Rules) -> None:
    """All that the preview's request computes."""
    wall, cpu = time.perf_counter(), time.process_time()
    chosen = choose(store, rules)
    insight.drift(store, chosen)
    insight.examples(store, chosen)
    print(
        f"preview, {label}: {time.perf_counter() - wall:.2f} s wall, {time.process_time() - cpu:.2f} s CPU "
        f"({chosen.categories:,} categories, {len(chosen.articles):,} articles)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    scale = parser.parse_args().scale
    with measuring.scratch() as folder:
        (folder / "dump").mkdir()
        # In another process, because a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            sizes = (int(size * scale) for size in (1_500_000, 300_000, 12_000_000))
            pool.submit(generate, folder / "dump", *sizes).result()
        measuring.import_corpus("graph", folder / "dump")
        store = Store(measuring.corpus_folder(folder))
        preview(store, "the whole graph, opening its files", Rules([name(0)]))
        preview(store, "the whole graph", Rules([name(0)], hidden=True))
        every_rule = Rules([name(1), name(2)], [name(8)], patterns=MAINTENANCE, sample=50)
        preview(store, "every kind of rule, first use of patterns", every_rule)
        preview(store, "every kind of rule", every_rule)
        preview(store, "depth 3", Rules([name(1)], depth=3))


if __name__ == "__main__":
    main()
