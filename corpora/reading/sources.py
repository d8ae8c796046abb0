"""Telling the kinds of file apart by their content."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from common.errors import UserError
from common.tables import text_and_encoding
from corpora import limits
from corpora.reading import delimited, packing, sql

TABLES = ("categorylinks", "linktarget", "page", "page_props")
# In these formats an id is the wiki's page id, so a page that comes again is the same page.
WIKI_KINDS = ("xml", "cirrus", "extracted")
TEXT_KINDS = (*WIKI_KINDS, "jsonl", "text", "csv")
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")

_ARCHIVE = re.compile(rb"PK\x03\x04|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd|.{257}ustar", re.DOTALL)
_XML_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<mediawiki[\s>]", re.DOTALL)
_MARKUP = re.compile(r"<(?:\?xml|!doctype|html|head|body)", re.IGNORECASE)
_SQL = re.compile(r"--|/\*|DROP TABLE|CREATE TABLE|INSERT INTO|SET |LOCK TABLES")
_NAMESPACE = re.compile(r'<namespace key="(-?\d{1,9})"[^<>]*>([^<]+)<')
_LISTING = re.compile(r"(?:\d+:\d+:|[0-9a-f]{32,64} [ *]).+\n(?:\d+:\d+:|[0-9a-f]{32,64} [ *]|$)")
# A title or a comment may stand above the first object.
_JSON_LINES = re.compile(r'(?:.*\n\s*+){0,3}?\{[ \t]*"')
_OTHER_JSON = re.compile(r'\[\s*[{"]|\{[ \t\r]*\n\s*"|\{.*\}\r\{')
_CIRRUS_ACTION = re.compile(r'\{\s*"index"\s*:\s*\{')


@dataclass
class Source:
    path: Path
    kind: str
    """One of TEXT_KINDS or TABLES, or "listing" for a dump's index, checksums or status."""
    encoding: str = "utf-8"
    separator: str = ""
    namespaces: dict[str, int] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Fit to store and show, even if the name on disk is not UTF-8."""
        return self.path.name.encode(errors="replace").decode()


def identify_all(paths: list[Path], needs_text: bool = True) -> list[Source]:
    """Folders stand for the files in them. The order given makes no difference."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UserError("There is no file %(file)s. Check the path.", file=str(path))
        for file in _files_in(path):
            files.setdefault(file.resolve(), file)
    if len(files) > limits.FILES:
        raise UserError("One import takes at most %(limit)d files. Join them first.", limit=limits.FILES)
    sources = [identify(file) for file in sorted(files.values(), key=_natural_order)]
    _check_together(sources)
    if needs_text and not any(source.kind in TEXT_KINDS for source in sources):
        raise UserError("None of the files holds articles. Add the dump's pages-articles XML file.")
    return sources


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [file for file in path.rglob("[!.]*") if file.is_file() and not file.is_symlink()]


def _natural_order(path: Path) -> tuple[str, Path]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), path.name), path


def identify(path: Path) -> Source:
    if not path.is_file():
        raise UserError("%(file)s is not an ordinary file. Save it to disk first.", file=str(path))
    head = next(packing.stream(path), (0, b""))[1]
    if not head.strip():
        raise UserError("%(file)s is empty. Download or copy it again.", file=path.name)
    if _ARCHIVE.match(head):
        raise UserError(
            "%(file)s is an archive that cannot be read as it is. Unpack it and import the files in it; "
            "gzip, bzip2 and xz need no unpacking.",
            file=path.name,
        )
    start = head.decode("utf-8-sig", "replace").lstrip()
    if _XML_ROOT.match(start):
        if "<page>" not in start and "</mediawiki>" not in start:
            raise packing.cut_off(path.name)
        return Source(path, "xml", namespaces={name: int(key) for key, name in _NAMESPACE.findall(start)})
    if _MARKUP.match(start) and "<!ENTITY" in start:
        raise UserError(
            "%(file)s declares XML entities, which no dump does. Use the original.", file=path.name
        )
    if _SQL.match(start) and re.search("^(?:CREATE TABLE|INSERT INTO) ", start, re.MULTILINE):
        table, columns = sql.schema(start, path.name)
        if table not in TABLES:
            raise UserError(
                "%(file)s holds the table %(table)s, which is not needed. Leave it out: only categorylinks, "
                "linktarget, page and page_props are read.",
                file=path.name,
                table=table,
            )
        return Source(path, table, columns=columns)
    if _LISTING.match(start) or (path.name == "dumpstatus.json" and '"jobs"' in start):
        return Source(path, "listing")
    return _identify_text(path, head)


def _identify_text(path: Path, head: bytes) -> Source:
    with suppress(UnicodeError):
        text, encoding = _decoded(head, path.name)
        text = text.lstrip("\ufeff \t\r\n")
        kind = _kind_of_text(text, path.name)
        if kind == "text" and (separator := delimited.separator_of(text, path.name)):
            return Source(path, "csv", encoding, separator)
        if kind:
            return Source(path, kind, encoding)
    raise UserError(
        "%(file)s is not a dump or Japanese text. Give MediaWiki XML with its SQL tables, a "
        "CirrusSearch dump, "
        "WikiExtractor's output, JSON Lines or plain text.",
        file=path.name,
    )


def _decoded(head: bytes, name: str) -> tuple[str, str]:
    # The head may end inside a character, which takes up to four bytes. UTF-8 cut so can pass for Shift_JIS.
    readings = []
    for cut in range(4 if len(head) == packing.CHUNK_BYTES else 1):
        with suppress(UserError):
            readings.append(text_and_encoding(head[: len(head) - cut], name))
            if readings[-1][1] == "utf-8":
                return readings[-1]
    if not readings:
        raise UnicodeError
    return readings[0]


def _kind_of_text(text: str, name: str) -> str | None:
    if _CIRRUS_ACTION.match(text):
        return "cirrus"
    if text.startswith("<doc "):
        return "extracted"
    if _OTHER_JSON.match(text):
        raise UserError("%(file)s is JSON, but not JSON Lines. Write one object on each line.", file=name)
    if _JSON_LINES.match(text):
        return "jsonl"
    claims_to_be_a_dump = re.search(r"\.(?:xml|sql)\b", name.lower())
    if claims_to_be_a_dump or _MARKUP.match(text) or re.search("[\0-\x08]", text):
        return None
    return "text" if len(JAPANESE.findall(text)) > len(text) / 50 else None


def _check_together(sources: list[Source]) -> None:
    tables: dict[str, Source] = {}
    for source in sources:
        if source.kind in TABLES and tables.setdefault(source.kind, source) is not source:
            raise UserError(
                "%(first)s and %(second)s both hold the table %(table)s. Give one of them.",
                first=str(tables[source.kind].path),
                second=str(source.path),
                table=source.kind,
            )
    links = tables.get("categorylinks")
    if links and "cl_to" not in links.columns and "linktarget" not in tables:
        raise linktarget_missing(links.path.name)


def linktarget_missing(name: str) -> UserError:
    return UserError(
        "%(file)s names its categories through the linktarget table, which is missing. "
        "Add linktarget.sql.gz from the same dump.",
        file=name,
    )
