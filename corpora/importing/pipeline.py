"""From files to a corpus's folder."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from common.errors import UserError
from common.progress import Params, Progress
from corpora import store
from corpora.importing import index, linking, outline, shards
from corpora.reading import pieces
from corpora.reading.pieces import Piece
from corpora.reading.sources import TABLES, TEXT_KINDS, WIKI_KINDS, Source, identify_all
from corpora.rules import Rules, some_articles
from corpora.tokens import entries
from lexicon.sudachi import DICTIONARY_VERSION

# A long import first tries the tables on a few shards, because a mismatch found at the end would cost hours.
LONG_IMPORT_SHARDS = 100
TRIAL_SHARDS = 4


def build(
    paths: list[Path],
    folder: Path,
    cache: Path,
    progress: Progress,
    rules: Rules | None = None,
    fetched: Rules | None = None,
) -> dict[str, Any]:
    """Returns what corpus.json says. Run again after a crash, it carries on from the finished shards.

    `rules` choose the articles to take. `fetched` are those by which the files were fetched from Wikipedia.
    """
    if (folder / "corpus.json").exists():
        shutil.rmtree(folder / "scratch", ignore_errors=True)
        return json.loads((folder / "corpus.json").read_bytes())
    progress.phase("Checking the files")
    sources = identify_all(paths)
    for part in ("shards", "scratch"):
        (folder / part).mkdir(parents=True, exist_ok=True)

    table_files = _read_tables(sources, folder, progress)
    divided = _divide([source for source in sources if source.kind in TEXT_KINDS], folder, progress)
    if rules:
        _choose(rules, divided, table_files, folder, progress)
    progress.phase("Opening the dictionary")
    _tokenise(divided, table_files, folder, entries.prepare(cache), progress)
    found = index.write(folder, len(divided), progress)
    _check_yield(found)
    graph = linking.build(found, table_files, folder / "scratch", progress)
    graph.save(folder)

    about = {
        "format": store.FORMAT,
        "dictionary": DICTIONARY_VERSION,
        "sources": [{"name": s.name, "kind": s.kind, "bytes": s.path.stat().st_size} for s in sources],
        "wikipedia_shards": [n for n, piece in enumerate(divided) if fetched or piece.kind in WIKI_KINDS],
        "only": asdict(limit) if (limit := rules or fetched) else None,
        "articles": len(found.page_ids),
        "categories": len(graph),
        "tokens": found.tokens,
        "dropped": dict(sorted(found.dropped.items())),
    }
    (folder / "scratch" / "corpus.json").write_text(json.dumps(about, indent=1))
    (folder / "scratch" / "corpus.json").rename(folder / "corpus.json")
    shutil.rmtree(folder / "scratch")
    return about


def outline_alone(paths: list[Path], folder: Path, progress: Progress) -> store.Store:
    """From the tables among the files."""
    progress.phase("Checking the files")
    sources = identify_all(paths, needs_text=False)
    if not {source.kind for source in sources} >= outline.TABLES:
        raise UserError("The tree is read from the tables categorylinks and page. Add both, and linktarget.")
    (folder / "scratch").mkdir(parents=True, exist_ok=True)
    return outline.of_tables(
        _read_tables(sources, folder, progress), folder / "scratch", folder / "tree", progress
    )


def _read_tables(sources: list[Source], folder: Path, progress: Progress) -> dict[str, str]:
    """Returns the name of each table's file."""
    tables = [source for source in sources if source.kind in TABLES]
    if tables:
        progress.phase("Reading the category tables", len(tables))
        progress.map(
            shards.read_table,
            [
                {"folder": str(folder), "table": t.kind, "path": str(t.path), "columns": t.columns}
                for t in tables
            ],
        )
    return {table.kind: table.name for table in tables}


def _divide(sources: list[Source], folder: Path, progress: Progress) -> list[Piece]:
    copies = {
        n: folder / "scratch" / f"{n}.frames" for n, source in enumerate(sources) if pieces.needs_copy(source)
    }
    frames = {}
    if copies:
        progress.phase("Unpacking", len(copies))
        work = [
            {"path": str(s.path), "encoding": s.encoding, "copy": str(copies[n]), "separator": s.separator}
            for n, s in enumerate(sources)
            if n in copies
        ]
        frames = dict(zip(copies, progress.map(shards.copy_to_frames, work), strict=True))
    return [
        piece
        for n, source in enumerate(sources)
        for piece in pieces.divide(source, copies.get(n), frames.get(n))
    ]


def _work(divided: list[Piece], folder: Path) -> list[Params]:
    # Beside a wiki's dump, the ids of JSON Lines are their own and must not be looked up in its tables.
    page_kinds = WIKI_KINDS if any(piece.kind in WIKI_KINDS for piece in divided) else TEXT_KINDS
    return [
        {"folder": str(folder), "shard": n, "piece": vars(piece), "has_page_ids": piece.kind in page_kinds}
        for n, piece in enumerate(divided)
    ]


def _choose(
    rules: Rules, divided: list[Piece], files: dict[str, str], folder: Path, progress: Progress
) -> None:
    """Leaves the wanted articles where the shards look for them."""
    scratch, place = folder / "scratch", folder / "scratch" / "outline"
    work = _work(divided, place)
    by_tables = files.keys() >= outline.TABLES and all(
        shard["has_page_ids"] and shard["piece"]["kind"] != "text" for shard in work
    )
    if by_tables:
        known = outline.of_tables(files, scratch, place, progress)
    else:
        (place / "scratch").mkdir(parents=True, exist_ok=True)
        progress.phase("Reading the articles' categories", len(work))
        progress.map(shards.list_pages, work)
        known = outline.of_notes(len(work), files, scratch, place, progress)
    articles = some_articles(known, rules).articles
    progress.log(f"The categories have {len(articles):,} of the {len(known):,} articles")
    if by_tables:
        np.save(folder / shards.WANTED_IDS, np.load(place / "page-ids.npy")[articles])
    else:
        np.save(folder / shards.WANTED_PLACES, known.index[articles])


def _tokenise(
    divided: list[Piece], table_files: dict[str, str], folder: Path, forms: Path, progress: Progress
) -> None:
    work = _work(divided, folder)

    def run(numbers: list[int]) -> None:
        progress.map(shards.tokenise, (work[n] | {"forms": str(forms)} for n in numbers))

    progress.phase("Cleaning and tokenising the articles", len(divided))
    # The files' ends go first, so that a truncated file is refused in the first minutes and not in the last.
    ends = {n - back for n, piece in enumerate(divided) if piece.is_last for back in (0, 1) if n >= back}
    order = sorted(range(len(divided)), key=lambda n: n not in ends)
    trial = (
        len(ends) + TRIAL_SHARDS if "categorylinks" in table_files and len(order) > LONG_IMPORT_SHARDS else 0
    )
    if trial:
        run(order[:trial])
        page_ids = [id_ for n in order[:trial] for id_ in shards.Notes.load(folder, n).page_ids]
        linking.check_early(page_ids, table_files["categorylinks"], folder / "scratch")
    run(order[trial:])


def _check_yield(found: index.Found) -> None:
    articles, dropped = len(found.page_ids), found.dropped
    reasons = ", ".join(f"{reason} {count}" for reason, count in dropped.most_common()) or "0"
    if not articles and dropped["no_text_field"]:
        raise UserError('The JSON Lines have no "text" field. Write each line as {"title": …, "text": …}.')
    if not found.tokens:
        raise UserError(
            "The files hold no article with text (dropped: %(reasons)s). Use the dump's pages-articles file.",
            reasons=reasons,
        )
    if dropped["malformed"] + dropped["no_text_field"] > articles:
        raise UserError(
            "Most records cannot be read (dropped: %(reasons)s). Download or write the files again.",
            reasons=reasons,
        )
