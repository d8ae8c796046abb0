"""Reads a Word paper back from its XML."""

import io
import re
import zipfile
from xml.etree import ElementTree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def parts(content):
    """The paragraphs of each part that starts on a new page."""
    found = [[]]
    body = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml"))
    for paragraph in body.iter(f"{W}p"):
        found[-1].append(paragraph)
        if paragraph.find(f".//{W}sectPr") is not None:
            found.append([])
    return found


def text(element):
    """Without the readings."""
    if element.tag in (f"{W}rt", f"{W}pPr"):
        return ""
    return {f"{W}tab": "\t", f"{W}br": "\n"}.get(element.tag, element.text or "") + "".join(
        map(text, element)
    )


def styled(part, *styles):
    return [text(one) for one in part for style in one.iter(f"{W}pStyle") if style.get(f"{W}val") in styles]


def questions(part):
    """Each stem with its options."""
    stems = [line.split("\t", 1)[1] for line in styled(part, "Question")]
    options = [cell[2:] for line in styled(part, "Options") for cell in line.split("\t")]
    return [(stem, options[4 * place : 4 * place + 4]) for place, stem in enumerate(stems)]


def answers(part):
    return [int(place) - 1 for place in re.findall(r"\(\d+\) (\d)", " ".join(styled(part, "Cell")))]
