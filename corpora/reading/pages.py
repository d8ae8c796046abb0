"""Every format's records as one kind of page."""

import html
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from common.errors import UserError
from corpora import limits, wikitext
from corpora.reading import pieces
from corpora.reading.packing import cut_off
from corpora.reading.pieces import Piece, Record
from corpora.titles import normalise

ARTICLE, CATEGORY = 0, 14
# Plain text has no articles, so it is cut into parts of about this size, which a random share can draw from.
TEXT_PART_BYTES = 60_000

_DOC = re.compile(r'<doc id="([^"]*)".{0,2000}? title="(.{0,2000}?)">[ \t\r]*\n((?s:.*))</doc>\s*')
_LEFT_BY_WIKIEXTRACTOR = re.compile(r"</?[a-zA-Z][^<>\n]*>")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class Page:
    id: int | str | None
    title: str
    text: str
    namespace: int = ARTICLE
    categories: list[str] = field(default_factory=list)
    hidden: bool = False
    redirect: str = ""
    """The title that it leads to, if that is all that it does."""


class Dropped(Exception):
    """A record that gives no page. Its one argument is the reason."""


def pages(piece: Piece) -> Iterator[Page | str]:
    """Articles, redirects and category pages, and for anything else the reason why it is dropped.

    A wiki's article that holds only markup is kept, with no text, so that counts agree with the wiki's own.
    """
    if piece.kind == "text":
        yield from _text_parts(piece)
        return
    for record in pieces.records(piece):
        if record.data is None:
            yield "oversized"
        elif record.data.strip():
            try:
                yield _PARSERS[piece.kind](record.data, record, piece)
            except Dropped as dropped:
                yield dropped.args[0]


def _from_xml(data: bytes, record: Record, piece: Piece) -> Page:
    if record.ends_file and b"</mediawiki>" not in data[-4096:]:
        raise cut_off(piece.name)
    # A fragment that opens with <page> can declare no entities, so none can be expanded.
    try:
        page = ElementTree.fromstring(data[: data.rfind(b"</page>") + len(b"</page>")])
        title = page.findtext("title", "")
        prefix, colon, rest = title.partition(":")
        namespace = int(page.findtext("ns") or (piece.namespaces.get(prefix, ARTICLE) if colon else ARTICLE))
        page_id = int(page.findtext("id", ""))
    except (ElementTree.ParseError, ValueError):
        raise Dropped("malformed") from None
    if (redirect := page.find("redirect")) is not None:
        if namespace == ARTICLE and redirect.get("title"):
            return Page(page_id, title, "", redirect=redirect.attrib["title"])
        raise Dropped("redirect")
    revisions = page.findall("revision") or [page]
    if revisions[-1].findtext("model", "wikitext") != "wikitext" and namespace == ARTICLE:
        raise Dropped("not_wikitext")
    source = revisions[-1].findtext("text", "")
    return _from_wikitext(page_id, rest if namespace == CATEGORY else title, namespace, source, piece)


def _from_wikitext(page_id: int | str | None, title: str, namespace: int, source: str, piece: Piece) -> Page:
    if namespace not in (ARTICLE, CATEGORY):
        raise Dropped("other_namespace")
    if len(source) > limits.WIKITEXT_CHARACTERS:
        raise Dropped("oversized")
    if namespace == ARTICLE and not source.strip():
        raise Dropped("empty")
    if wikitext.is_redirect(source):
        raise Dropped("redirect")
    _check_wanted(page_id, namespace, piece)
    aliases = tuple((name, key) for name, key in piece.namespaces.items() if key in (6, CATEGORY))
    try:
        cleaned = wikitext.clean(source, aliases)
    except wikitext.TooDeep:
        raise Dropped("too_deep") from None
    hidden = namespace == CATEGORY and wikitext.is_hidden_category(source)
    return Page(page_id, title, cleaned.text, namespace, cleaned.categories, hidden)


def _check_wanted(page_id: int | str | None, namespace: int, piece: Piece) -> None:
    if piece.page_ids is not None and namespace == ARTICLE and page_id not in piece.page_ids:
        raise Dropped("other_category")


def _json_object(line: bytes, record: Record, piece: Piece) -> dict[str, Any]:
    try:
        found = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        if record.ends_file and not (record.data or b"").endswith(b"\n"):
            raise cut_off(piece.name) from None
        raise Dropped("malformed") from None
    if not isinstance(found, dict):
        raise Dropped("malformed")
    return {key.lower(): value for key, value in found.items()}


def _from_cirrus(data: bytes, record: Record, piece: Piece) -> Page:
    action, _, line = data.strip().partition(b"\n")
    if record.ends_file and not line:
        raise cut_off(piece.name)
    index = _json_object(action, record, piece).get("index")
    document = _json_object(line, record, piece)
    if document.get("page_type") == "redirect" or document.get("text") is None:
        raise Dropped("redirect")
    return _from_document({"id": index.get("_id") if isinstance(index, dict) else None, **document}, piece)


def _from_json_line(data: bytes, record: Record, piece: Piece) -> Page:
    return _from_document(_json_object(data, record, piece), piece)


def _from_document(document: dict[str, Any], piece: Piece) -> Page:
    page_id, title = _id(document.get("id", document.get("page_id"))), _string(document.get("title"))
    namespace = document["namespace"] if isinstance(document.get("namespace"), int) else ARTICLE
    if isinstance(document.get("wikitext"), str):
        page = _from_wikitext(page_id, title, namespace, _string(document["wikitext"]), piece)
    elif not isinstance(document.get("text"), str):
        raise Dropped("no_text_field")
    elif namespace not in (ARTICLE, CATEGORY):
        raise Dropped("other_namespace")
    elif namespace == ARTICLE and not document["text"].strip():
        raise Dropped("empty")
    else:
        _check_wanted(page_id, namespace, piece)
        page = Page(page_id, title, _string(document["text"]), namespace)
    names = document.get("categories", document.get("category"))
    if isinstance(names, str | list):
        listed = [names] if isinstance(names, str) else names
        page.categories = [name for name in map(normalise, map(_string, listed)) if name]
    page.hidden = page.hidden or document.get("hidden") is True
    return page


def _id(value: object) -> int | str | None:
    if isinstance(value, str):
        return int(value) if re.fullmatch("0|[1-9][0-9]{0,17}", value) else _string(value)
    return value if isinstance(value, int) else None


def _string(value: object) -> str:
    return _SURROGATE.sub("", str(value)) if isinstance(value, str | int) else ""


def _from_extracted(data: bytes, record: Record, piece: Piece) -> Page:
    found = _DOC.fullmatch(data.decode(errors="replace")) if data.rstrip().endswith(b"</doc>") else None
    if not found:
        raise cut_off(piece.name) if record.ends_file else Dropped("malformed")
    title, text = html.unescape(found[2]), html.unescape(found[3]).strip()
    first_line, _, rest = text.partition("\n")
    text = _LEFT_BY_WIKIEXTRACTOR.sub("", rest if first_line.strip() == title else text)
    if not text.strip():
        raise Dropped("empty")
    _check_wanted(_id(found[1]), ARTICLE, piece)
    return Page(_id(found[1]), title, text.strip())


def _text_parts(piece: Piece) -> Iterator[Page | str]:
    lines = bytearray()
    for record in pieces.records(piece):
        if record.data is None:
            yield "oversized"
        lines += record.data or b""
        if len(lines) >= TEXT_PART_BYTES:
            yield _text_part(lines, piece)
            lines.clear()
    if lines.strip():
        yield _text_part(lines, piece)


def _text_part(lines: bytearray, piece: Piece) -> Page:
    try:
        return Page(None, piece.name, "\n".join(lines.decode().splitlines()).strip())
    except UnicodeDecodeError:
        raise UserError("%(file)s mixes text encodings. Save it as UTF-8.", file=piece.name) from None


_PARSERS: dict[str, Callable[[bytes, Record, Piece], Page]] = {
    "xml": _from_xml,
    "cirrus": _from_cirrus,
    "jsonl": _from_json_line,
    "extracted": _from_extracted,
}
