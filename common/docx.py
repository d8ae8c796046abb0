"""The text of a Word document. A reading follows its kanji as 準備《じゅんび》."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from common.errors import UserError

DOCUMENT = "word/document"
# What was deleted or moved with tracked changes, the second copy of a text box, and formatting.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word also keeps ruby as a field: EQ \* jc2 \o\ad(\s\up 9(じゅんび),準備)
_RUBY_FIELD = re.compile(r"\\s\\up ?\d*\(([^()]*)\)[,;]([^()]*)\)")


def rows(archive: zipfile.ZipFile, name: str) -> list[list[str]]:
    """A paragraph is a row, cut at its tabs, and so is a row of a table."""
    try:
        part = min(member for member in archive.namelist() if member.startswith(DOCUMENT))
        return list(_rows(ElementTree.fromstring(archive.read(part))))
    # The zip and XML parsers raise many kinds of error.
    except Exception as error:
        raise UserError(
            "%(file)s is not a readable Word file. Save it again, or as text.", file=name
        ) from error


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _rows(parent: Element) -> Iterator[list[str]]:
    for element in parent:
        if _name(element) == "p":
            yield from (line.split("\t") for line in _paragraph(element).split("\n"))
        elif _name(element) == "tr":
            cells = (cell for cell in element if _name(cell) == "tc")
            yield ["\n".join(" ".join(row) for row in _rows(cell)) for cell in cells]
        elif _name(element) not in _UNSEEN:
            yield from _rows(element)


def _paragraph(paragraph: Element) -> str:
    """A field's code lies between \\x01 and \\x02 until it is whole, since it comes in several runs."""

    def shown(field: re.Match[str]) -> str:
        ruby = _RUBY_FIELD.search(field[1])
        return f"｜{ruby[2]}《{ruby[1]}》" if ruby else ""

    return re.sub("\x01([^\x01\x02]*)\x02", shown, "".join(map(_text, paragraph)).replace("\x02\x01", ""))


def _text(element: Element) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name == "instrText":
        return f"\x01{element.text or ''}\x02"
    if name == "ruby":
        parts = {_name(part): _text(part) for part in element}
        return f"｜{parts.get('rubyBase', '')}《{parts.get('rt', '')}》"
    inner = "" if name in _UNSEEN else _MARKS.get(name) or "".join(map(_text, element))
    return f"\n{inner}\n" if name == "p" else inner
