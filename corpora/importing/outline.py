"""A corpus's categories and articles without any text: enough to browse the tree and to choose from it."""

import json
from array import array
from pathlib import Path

import numpy as np

from common.progress import Progress
from corpora import store
from corpora.graph import Graph
from corpora.importing import index, linking
from corpora.importing.tables import Table

# With these, and with `linktarget` where it is needed, no text has to be read.
TABLES = {"categorylinks", "page"}


def of_tables(files: dict[str, str], scratch: Path, folder: Path, progress: Progress) -> store.Store:
    """`scratch` has the tables as they were read. Each article's page id is left in `page-ids.npy`."""
    pages = Table.load(scratch, "page")
    is_article = pages.values >= 0
    found = index.Found(array("q", pages.keys[is_article]), array("q", pages.values[is_article]))
    folder.mkdir(exist_ok=True)
    np.save(folder / "articles.npy", np.zeros(len(found.page_ids), store.ARTICLE))
    np.save(folder / "page-ids.npy", np.asarray(found.page_ids))
    return _finish(linking.build(found, files, scratch, progress), files, folder)


def of_notes(
    shards: int, files: dict[str, str], scratch: Path, folder: Path, progress: Progress
) -> store.Store:
    """`folder` has the notes that `shards.list_pages` left."""
    return _finish(
        linking.build(index.write(folder, shards, progress), files, scratch, progress), files, folder
    )


def _finish(graph: Graph, files: dict[str, str], folder: Path) -> store.Store:
    graph.save(folder)
    (folder / "corpus.json").write_text(json.dumps({"format": store.FORMAT, "tables": files}))
    return store.Store(folder)
