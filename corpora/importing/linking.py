"""Builds the category graph: from the SQL tables when they are given, else from the pages themselves."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common.errors import UserError
from common.progress import Progress
from corpora.arrays import Ints, Lookup
from corpora.graph import Graph, Lists
from corpora.importing.index import Found
from corpora.importing.shards import NO_PAGE
from corpora.importing.tables import Table
from corpora.reading.sources import linktarget_missing

# MediaWiki files every hidden category under one of these.
HIDDEN_PARENTS = ("隠しカテゴリ", "Hidden categories")
# The tables of one run are not one snapshot, but nearly all articles are in them.
LEAST_MATCH = 0.3
STEPS = 4


@dataclass
class Links:
    members: Ints
    """Articles or subcategories."""
    categories: Ints

    def resolved(self) -> "Links":
        return self.only((self.members >= 0) & (self.categories >= 0))

    def only(self, wanted: NDArray[np.bool_]) -> "Links":
        return Links(self.members[wanted], self.categories[wanted])

    def __add__(self, other: "Links") -> "Links":
        return Links(np.append(self.members, other.members), np.append(self.categories, other.categories))


def build(found: Found, files: dict[str, str], scratch: Path, progress: Progress) -> Graph:
    """`files` has the file's name for each table that was given."""
    progress.phase("Linking the categories", STEPS)
    pages = _category_pages(found, files, scratch)
    progress.advance()
    filed = Links(np.asarray(found.filed.first), np.asarray(found.filed.second))
    nested = Links(np.asarray(found.nested.first), np.asarray(found.nested.second))
    if "categorylinks" in files:
        page_ids, targets = _targets(found, files, scratch)
        progress.advance()
        articles = Lookup(np.asarray(found.page_ids), np.arange(len(found.page_ids)))
        by_table = Links(articles(page_ids), targets).resolved()
        is_page = np.asarray(found.page_ids) != NO_PAGE
        of_pages = is_page[filed.members]
        _check_articles_are_filed(
            by_table, filed.only(of_pages), _wiki_articles(found), files["categorylinks"]
        )
        filed, nested = by_table + filed.only(~of_pages), Links(pages(page_ids), targets).resolved()
        del page_ids, targets, by_table
    progress.advance()
    if "page_props" in files:
        hidden = pages(Table.load(scratch, "page_props").keys)
    else:
        trackers = [found.names[name] for name in HIDDEN_PARENTS if name in found.names]
        hidden = np.append(nested.members[np.isin(nested.categories, trackers)], found.hidden).astype(
            np.int32
        )
    return _sorted_by_name(found, filed, nested, hidden[hidden >= 0])


def check_early(page_ids: list[int], file: str, scratch: Path) -> None:
    """Refuses a categorylinks table that has next to none of these articles."""
    articles = [page_id for page_id in page_ids if page_id != NO_PAGE]
    matched = int(np.isin(articles, Table.load(scratch, "categorylinks").keys).sum())
    _check_match(matched, len(articles), file, least=LEAST_MATCH / 5)


def _wiki_articles(found: Found) -> int:
    """How many articles the tables should know. If none has a page id, the tables fit none of them."""
    return len(found.page_ids) - found.page_ids.count(NO_PAGE) or len(found.page_ids)


def _numbers(found: Found, table: Table) -> Ints:
    return np.array([found.names[name] if name else -1 for name in table.names], np.int32)


def _category_pages(found: Found, files: dict[str, str], scratch: Path) -> Lookup:
    if "page" in files:
        table = Table.load(scratch, "page")
        is_category = table.values < 0
        checksums = Lookup(table.keys[~is_category], table.values[~is_category])
        fitting = checksums(np.asarray(found.page_ids)) == np.asarray(found.title_checksums).astype(np.int32)
        _check_match(int(fitting.sum()), _wiki_articles(found), files["page"])
        categories = _numbers(found, table)[~table.values[is_category]]
        found.category_pages.update(zip(categories.tolist(), table.keys[is_category].tolist(), strict=True))
        found.category_pages.pop(-1, None)
    pages = found.category_pages
    return Lookup(np.array(list(pages.values()), np.int64), np.array(list(pages), np.int32))


def _targets(found: Found, files: dict[str, str], scratch: Path) -> tuple[Ints, Ints]:
    """Each link's page and category."""
    links = Table.load(scratch, "categorylinks")
    by_name = links.values < 0
    targets = np.full(len(by_name), -1, np.int32)
    targets[by_name] = _numbers(found, links)[~links.values[by_name]]
    if "linktarget" in files:
        table = Table.load(scratch, "linktarget")
        targets[~by_name] = Lookup(table.keys, _numbers(found, table)[table.values])(links.values[~by_name])
        if (resolved := int((targets >= 0).sum())) < len(targets) / 2:
            raise UserError(
                "%(file)s names the categories of only %(matched)d of %(total)d links. "
                "Take all the files from one dump of one wiki.",
                file=files["linktarget"],
                matched=resolved,
                total=len(targets),
            )
    elif links.values.max(initial=0) > 0:
        raise linktarget_missing(files["categorylinks"])
    return links.keys, targets


def _check_articles_are_filed(by_table: Links, by_text: Links, articles: int, file: str) -> None:
    _check_match(int(np.count_nonzero(np.bincount(by_table.members))), articles, file)
    # Another wiki's page ids overlap ours by chance, but then hardly any name agrees with the wikitext.
    if len(by_text.members) >= 100:
        named = np.flatnonzero(np.bincount(by_text.categories))
        if (shared := int(np.isin(named, by_table.categories).sum())) < len(named) / 20:
            raise UserError(
                "%(file)s has only %(matched)d of the %(total)d categories that the articles name. "
                "Take all the files from one dump of one wiki.",
                file=file,
                matched=shared,
                total=len(named),
            )


def _check_match(matched: int, articles: int, file: str, least: float = LEAST_MATCH) -> None:
    if matched < articles * least:
        raise UserError(
            "%(file)s matches only %(matched)d of the %(total)d articles. "
            "Take all the files from one dump of one wiki.",
            file=file,
            matched=matched,
            total=articles,
        )


def _sorted_by_name(found: Found, filed: Links, nested: Links, hidden: Ints) -> Graph:
    """Keeps the categories that have a page or a member."""
    is_kept = np.zeros(len(found.names), bool)
    for categories in (list(found.category_pages), filed.categories, nested.categories):
        is_kept[categories] = True
    names = sorted(name for name, category in found.names.items() if is_kept[category])
    places = np.full(len(found.names), -1, np.int32)
    places[[found.names[name] for name in names]] = np.arange(len(names))
    return Graph(
        names,
        np.isin(np.arange(len(names)), places[hidden]),
        children=Lists.of_pairs(places[nested.categories], places[nested.members], len(names)),
        members=Lists.of_pairs(places[filed.categories], filed.members, len(names)),
    )
