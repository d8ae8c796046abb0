"""From Wikimedia's servers to a corpus. Both kinds of work keep what they have fetched across a retry."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from common import atomic, disk
from common.download import Client, NotFound
from common.errors import Outage, UserError
from common.progress import Params, Progress
from corpora import names, outlines, service
from corpora.models import Corpus
from corpora.reading.pages import ARTICLE
from corpora.rules import Rules, some_articles
from corpora.wikimedia import api, dumps

MAX_DEPTH = 10
MAX_ARTICLES = 50_000
DEFAULT_DEPTH = 2
DEFAULT_ARTICLES = 5_000
# The corpus and the import's scratch files, for each byte of packed dump.
IMPORT_ROOM = 3


def check_contact(contact: str) -> str:
    if not re.search(r"[^\s@]@[^\s@]+\.\w|https?://\w", contact):
        raise UserError("Wikimedia needs a contact: give your email address, or a web address with https://.")
    return contact


def download_dump(progress: Progress, name: str, contact: str, only: Params | None = None) -> dict[str, Any]:
    """`only` has the rules for the articles to import. They are tried before any text is downloaded."""
    names.claim(progress, name, Corpus)
    if only and (tables := _download(progress, contact, tables_alone=True)):
        outlines.read(progress, list(map(str, tables)))
        some_articles(outlines.required(), Rules(**only))
    files = _download(progress, contact)
    try:
        return service.import_corpus(progress, name, list(map(str, files)), only)
    except Outage:
        raise
    except UserError as error:
        for file in files:
            if not (settings.IMPORT_DIR / file.name).exists():
                shutil.move(file, settings.IMPORT_DIR)
        raise UserError(
            "The dump could not be imported, so its files were moved to the import folder. %(cause)s",
            cause=str(error),
        ) from error


def download_tree(progress: Progress, contact: str, back: Params | None = None) -> dict[str, Any]:
    """The tables stay beside the tree, for the download that follows. `back` fills the form in again."""
    if not (tables := _download(progress, contact, tables_alone=True)):
        raise UserError("The newest dump has no category tables. Type the categories' names instead.")
    counts = outlines.read(progress, list(map(str, tables)))
    for table in tables:
        table.rename(outlines.required().folder / table.name)
    return counts | {"url": f"{reverse('corpora:wikimedia')}?{urlencode(back or {})}"}


def _download(progress: Progress, contact: str, tables_alone: bool = False) -> list[Path]:
    folder, plan = progress.workdir / "dump", progress.workdir / "plan.json"
    with closing(Client(progress, contact)) as client:
        progress.phase("Finding the newest dump")
        files = [dumps.File(**file) for file in _once(plan, lambda: _plan(client))]
        files = [file for file in files if file.name.endswith(".sql.gz") or not tables_alone]
        folder.mkdir(exist_ok=True)
        if outline := outlines.latest():
            for kept in filter(Path.exists, (outline.folder / file.name for file in files)):
                kept.rename(folder / kept.name)
        total = sum(file.size or 0 for file in files)
        disk.require(total * (1 + IMPORT_ROOM) - disk.size(progress.workdir))
        progress.phase("Downloading", total or None)
        try:
            for file in files:
                client.save(file.url, folder / file.name, file.size, file.checksum)
        except NotFound:
            # Old runs are removed from the server, so the next try looks for one again.
            plan.unlink()
            raise
    return [folder / file.name for file in files]


def _plan(client: Client) -> list[dict[str, Any]]:
    run = dumps.newest(client, settings.DUMPS_URL, timezone.now().date())
    client.progress.log(f"The newest complete dump is of {run.day}")
    if not run.tables:
        client.progress.log("There are no category tables, so categories will come from the wikitext")
    return [asdict(file) for file in run.articles + run.tables]


def fetch_category(
    progress: Progress, name: str, contact: str, category: str, depth: int, max_articles: int
) -> dict[str, Any]:
    if not 0 <= depth <= MAX_DEPTH or not 1 <= max_articles <= MAX_ARTICLES:
        raise UserError(
            "Give a depth of 0 to %(depth)d and 1 to %(articles)d articles. For more, use a dump.",
            depth=MAX_DEPTH,
            articles=MAX_ARTICLES,
        )
    names.claim(progress, name, Corpus)
    file = progress.workdir / f"{urlsplit(settings.WIKI_API_URL).hostname}.jsonl"
    progress.phase("Listing the category's articles")
    # The limit on requests is for this server, not for each job.
    with disk.lock(settings.DATA_DIR / "locks" / "wiki-api"), closing(Client(progress, contact)) as client:
        wiki = api.Api(client, settings.WIKI_API_URL)
        if not file.exists():
            walked = _once(
                progress.workdir / "walk.json",
                lambda: list(map(asdict, wiki.walk(category, depth, max_articles))),
            )
            _write_pages(wiki, [api.Member(**member) for member in walked], file, progress)
    return service.import_corpus(progress, name, [str(file)], fetched=asdict(Rules([category], depth=depth)))


def _write_pages(wiki: api.Api, members: list[api.Member], file: Path, progress: Progress) -> None:
    articles = [member for member in members if member.namespace == ARTICLE]
    if not articles:
        raise UserError("The category has no articles down to this depth. Go deeper, or choose another.")
    progress.phase("Fetching the articles", len(articles))
    with atomic.writing(file) as draft, draft.open("w", encoding="utf-8") as lines:
        for member in members:
            if member.namespace != ARTICLE:
                print(json.dumps(asdict(member) | {"text": ""}, ensure_ascii=False), file=lines)
        for number, batch in enumerate(api.batches(articles)):
            for page in _once(progress.workdir / f"batch-{number}.json", partial(_pages, wiki, batch)):
                print(json.dumps(page, ensure_ascii=False), file=lines)
            progress.advance(len(batch))


def _pages(wiki: api.Api, batch: list[api.Member]) -> list[dict[str, Any]]:
    texts = wiki.wikitext(batch)
    return [asdict(member) | {"wikitext": texts[member.id]} for member in batch if member.id in texts]


def _once(file: Path, fetch: Callable[[], list[dict[str, Any]]]) -> list[dict[str, Any]]:
    if not file.exists():
        atomic.write_text(file, json.dumps(fetch(), ensure_ascii=False))
    return json.loads(file.read_bytes())
