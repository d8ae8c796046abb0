"""Finds the newest complete dump of Japanese Wikipedia, among the classic runs and their successor."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from common.download import Client, NotFound
from common.errors import Outage

WIKI = "jawiki"
RUNS_TO_TRY = 8
MONTHS_TO_TRY = 6
TABLES = ("categorylinks", "page", "page_props", "linktarget")
# In order of preference: multistream is read on every core, and a damaged part costs less than the whole.
ARTICLE_FILES = (
    r"pages-articles-multistream\d+\.xml-p\d+p\d+\.bz2",
    r"pages-articles-multistream\.xml\.bz2",
    r"pages-articles\d+\.xml-p\d+p\d+\.bz2",
    r"pages-articles\.xml\.bz2",
)


@dataclass
class File:
    url: str
    size: int | None
    checksum: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass
class Run:
    day: date
    articles: list[File]
    tables: list[File]


def newest(client: Client, base_url: str, today: date) -> Run:
    """The successor has no category tables, so it borrows the newest classic ones when there are any."""
    classic = None
    tables: list[File] = []
    for run in _classic_runs(client, base_url):
        tables = tables or run.tables
        if run.articles and run.tables:
            classic = run
            break
    month = today.replace(day=1)
    for _ in range(MONTHS_TO_TRY):
        if classic and month <= classic.day:
            break
        if articles := _successor(client, base_url, month):
            return Run(month, articles, tables)
        month = (month - timedelta(days=1)).replace(day=1)
    if classic is None:
        raise Outage(
            "%(url)s has no complete dump of Japanese Wikipedia. Retry later, or set QUIZGEN_DUMPS_URL.",
            url=base_url,
        )
    return classic


def _text(client: Client, url: str) -> str:
    try:
        return client.read(url).decode(errors="replace")
    except NotFound:
        return ""


def _classic_runs(client: Client, base_url: str) -> Iterator[Run]:
    """By date, never through `latest/`, whose files can change under a resumed download."""
    listing = _text(client, f"{base_url}/{WIKI}/")
    for stamp in sorted(set(re.findall(r'[/"](20[0-9]{6})[/"]', listing)), reverse=True)[:RUNS_TO_TRY]:
        folder = f"{base_url}/{WIKI}/{stamp}"
        try:
            jobs = json.loads(_text(client, f"{folder}/dumpstatus.json"))["jobs"]
            run = _read_status(jobs, folder, stamp)
        except (ValueError, LookupError, TypeError, AttributeError):
            client.progress.log(f"The run of {stamp} has no readable status")
            continue
        files = run.articles + run.tables
        if not all(file.checksum for file in files):
            sums = _checksums(_text(client, f"{folder}/{WIKI}-{stamp}-sha1sums.txt"), "sha1")
            for file in files:
                file.checksum = file.checksum or sums.get(file.name, "")
        if all(file.checksum for file in files):
            yield run


def _read_status(jobs: dict[str, Any], folder: str, stamp: str) -> Run:
    done = {
        name: about
        for job in jobs.values()
        if job.get("status") == "done"
        for name, about in job.get("files", {}).items()
    }

    def named(pattern: str) -> list[File]:
        return [
            File(
                f"{folder}/{name}",
                int(about.get("size", 0)) or None,
                f"sha1:{about['sha1']}" if "sha1" in about else "",
            )
            for name, about in sorted(done.items())
            if re.fullmatch(f"{WIKI}-{stamp}-{pattern}", name)
        ]

    # Runs from before the linktarget table have no job for it, and do not need it.
    wanted = TABLES if any("linktarget" in job for job in jobs) else TABLES[:-1]
    tables = {table: named(rf"{table}\.sql\.gz") for table in TABLES}
    return Run(
        date.fromisoformat(stamp),
        next(filter(None, map(named, ARTICLE_FILES)), []),
        [file for files in tables.values() for file in files] if all(map(tables.get, wanted)) else [],
    )


def _successor(client: Client, base_url: str, month: date) -> list[File]:
    """Its list of checksums appears only when the month's run is complete."""
    folder = f"{base_url}/other/mediawiki_content_current/{WIKI}/{month}/xml/bzip2"
    sums = _checksums(_text(client, f"{folder}/SHA256SUMS"), "sha256")
    urls = {f"{folder}/{name}": checksum for name, checksum in sums.items() if name.endswith(".bz2")}
    try:
        return [File(url, client.size(url), checksum) for url, checksum in urls.items()]
    except NotFound:
        # A mirror may have the list before the files.
        return []


def _checksums(listing: str, algorithm: str) -> dict[str, str]:
    lines = re.findall(
        r"^([0-9a-f]{40,64}) [ *](?:\./)?(\w[\w.-]{0,200})\r?$", listing, re.MULTILINE | re.ASCII
    )
    return {name: f"{algorithm}:{digest}" for digest, name in lines}
