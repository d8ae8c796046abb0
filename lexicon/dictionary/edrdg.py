"""JMdict as EDRDG publishes it: XML, packed or not, in the old layout or the "next generation" one."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from common import packed
from common.errors import UserError

MAX_MEGABYTES = 300
# The first chunk holds the whole DTD, which the date follows.
_CHUNK_BYTES = 2**18
_CREATED = re.compile(rb'(?:<!-- JMdict created: |<JMdict [^>]*?created=")(\d{4}-\d\d-\d\d)')
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Form(NamedTuple):
    text: str
    lists: list[str]  # of frequent words
    bare: bool = False  # kana that is not a reading of the kanji
    rare: bool = False  # there only to be found by a search


class Meaning(NamedTuple):
    pos: list[str]
    usage: list[str]
    fields: list[str]
    glosses: list[str]
    notes: list[str]
    see_also: list[str]
    antonyms: list[str]
    only_spellings: list[str]
    only_readings: list[str]


class Record(NamedTuple):
    id: int
    spellings: list[Form]
    readings: list[Form]
    meanings: list[Meaning]


def chunks(path: Path) -> Iterator[bytes]:
    """The XML, unpacked."""
    size = 0
    with packed.members(path) as members:
        for _, stream in members:
            while chunk := stream.read(_CHUNK_BYTES):
                size += len(chunk)
                if size > MAX_MEGABYTES * 2**20:
                    raise UserError(
                        "%(file)s holds more than the limit of %(limit)s MB.",
                        file=path.name,
                        limit=MAX_MEGABYTES,
                    )
                yield chunk


def created(path: Path) -> date:
    head = next(chunks(path), b"")
    if not re.search(rb"<JMdict[ >]", head):
        raise UserError("%(file)s is not JMdict. Give EDRDG’s file JMdict_e.gz.", file=path.name)
    found = _CREATED.search(head)
    try:
        return date.fromisoformat(found[1].decode() if found else "")
    except ValueError:
        raise UserError(
            "%(file)s does not say when it was made. Give EDRDG’s file JMdict_e.gz, unchanged.",
            file=path.name,
        ) from None


def records(path: Path) -> Iterator[Record]:
    """With their English senses."""
    parser: XMLPullParser = XMLPullParser()
    seen = set()
    try:
        for chunk in chunks(path):
            parser.feed(chunk)
            for *_, element in parser.read_events():
                if isinstance(element, Element) and element.tag == "entry":
                    record = _record(element)
                    element.clear()
                    if record.id in seen or not 0 < record.id < 2**31:
                        raise ValueError(record.id)
                    seen.add(record.id)
                    if record.meanings:
                        yield record
        parser.close()
    except (ParseError, ValueError, LookupError) as error:
        raise UserError("%(file)s is damaged or cut off. Get it again.", file=path.name) from error


def _texts(element: Element, tag: str) -> list[str]:
    return [child.text for child in element.findall(tag) if child.text]


def _record(entry: Element) -> Record:
    spellings = [
        Form(
            _texts(form, "keb")[0],
            _texts(form, "ke_pri"),
            rare=any(note.startswith("search-only") for note in _texts(form, "ke_inf")),
        )
        for form in entry.findall("k_ele")
    ]
    readings = [
        Form(_texts(form, "reb")[0], _texts(form, "re_pri"), bare=form.find("re_nokanji") is not None)
        for form in entry.findall("r_ele")
    ]
    meanings = list(_meanings(entry))
    if not readings or not all(meaning.pos for meaning in meanings):
        raise ValueError("An entry has a reading and a part of speech.")
    return Record(int(entry.findtext("ent_seq", "")), spellings, readings, meanings)


def _meanings(entry: Element) -> Iterator[Meaning]:
    pos: list[str] = []
    for sense in entry.findall("sense"):
        pos = _texts(sense, "pos") or pos
        glosses = [g.text for g in sense.findall("gloss") if g.text and g.get(_LANGUAGE, "eng") == "eng"]
        # A reference with `dict` leads to another dictionary, such as that of names.
        links = [
            (link.get("type") == "ant", link.get("xk") or link.get("xr") or link.text or "")
            for link in sense.findall("xref")
            if link.get("dict", "jmdict") == "jmdict"
        ]
        if glosses:
            yield Meaning(
                pos,
                _texts(sense, "misc"),
                _texts(sense, "field"),
                glosses,
                _texts(sense, "s_inf"),
                [word for opposite, word in links if not opposite],
                [word for opposite, word in links if opposite] + _texts(sense, "ant"),
                _texts(sense, "stagk"),
                _texts(sense, "stagr"),
            )
