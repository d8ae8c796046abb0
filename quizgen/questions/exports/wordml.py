"""What python-docx has no call for, or too slow a one: ruby, East Asian fonts, boxed text, page numbers."""

import re
from copy import copy
from functools import cache
from typing import Any

from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.section import Section
from docx.text.paragraph import Paragraph

from lexicon import ruby
from quizgen.questions.spreadsheets import xml_safe

LANGUAGE = "ja-JP"
_WORD_2013 = 15
_BREAKS = {"\t": "tab", "\r": "br", "\n": "br"}
_PIECES = re.compile("[\t\r\n]|[^\t\r\n]+")


@cache
def _element(tag: str, **attributes: object) -> Any:
    """To be copied, which is several times as quick as making another."""
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    parent.append(element := copy(_element(tag, **attributes)))
    return element


def set_up(document: Document) -> None:
    """Japanese, and not in Word's compatibility mode."""
    for language in document.styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:eastAsia"), LANGUAGE)
    for mode in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), str(_WORD_2013))


def set_fonts(style: Any, latin: str, japanese: str) -> None:
    style.font.name = latin
    style.element.rPr.rFonts.set(qn("w:eastAsia"), japanese)


def set_box(style: Any) -> None:
    _add(style.element.get_or_add_rPr(), "bdr", val="single", sz=6, space=0, color="auto")


def set_style(paragraph: Paragraph, name: str) -> None:
    """Of a paragraph that is still empty. python-docx would search every style of the document each time."""
    _add(_add(paragraph._element, "pPr"), "pStyle", val=name.replace(" ", ""))


def add_paragraph(document: Document, style: str) -> Paragraph:
    """python-docx would search the whole body for its end."""
    document.element[-1][-1].addprevious(element := copy(_element("p")))
    paragraph = Paragraph(element, document)
    set_style(paragraph, style)
    return paragraph


def last_paragraph(document: Document) -> Paragraph:
    return Paragraph(next(document.element.body.iterchildren(qn("w:p"), reversed=True)), document)


def add_text(
    paragraph: Paragraph,
    text: str,
    style: str = "",
    bold: bool = False,
    points: float = 0,
    underline: bool = False,
) -> None:
    paragraph._element.append(run := copy(_run(style, bold, round(points * 2), "single" * underline)))
    _fill(run, text)


def add_marked(paragraph: Paragraph, marked: str, points: float, underline: bool = False) -> None:
    """`points` is the size of the paragraph's text, which a ruby has to state."""
    for text, reading in ruby.segments(marked):
        if not reading:
            add_text(paragraph, text, underline=underline)
            continue
        paragraph._element.append(run := copy(_ruby(round(points * 2), underline)))
        _, above, base = run[0]
        _fill(above[0], reading)
        _fill(base[0], text)


@cache
def _run(style: str = "", bold: bool = False, half_points: int = 0, underline: str = "") -> Any:
    run = copy(_element("r"))
    if style or bold or half_points or underline:
        properties = _add(run, "rPr")
        # The schema fixes their order.
        for tag, value in (("rStyle", style), ("b", bold), ("sz", half_points), ("u", underline)):
            if value:
                _add(properties, tag, **({} if value is True else {"val": value}))
    return run


@cache
def _ruby(half_points: int, underline: bool) -> Any:
    holder = copy(_run())
    element = _add(holder, "ruby")
    properties = _add(element, "rubyPr")
    _add(properties, "rubyAlign", val="distributeSpace")
    _add(properties, "hps", val=half_points // 2)
    _add(properties, "hpsRaise", val=half_points - 2)
    _add(properties, "hpsBaseText", val=half_points)
    _add(properties, "lid", val=LANGUAGE)
    _add(element, "rt").append(copy(_run(half_points=half_points // 2, underline="none")))
    _add(element, "rubyBase").append(copy(_run(underline="single" * underline)))
    return holder


def _fill(run: Any, text: str) -> None:
    for piece in _PIECES.findall(xml_safe(text)):
        element = _add(run, _BREAKS.get(piece, "t"))
        if piece not in _BREAKS:
            element.text = piece
            if piece != piece.strip():
                element.set(qn("xml:space"), "preserve")


def add_page_number(paragraph: Paragraph) -> None:
    _add(paragraph.add_run().element, "fldChar", fldCharType="begin")
    _add(paragraph.add_run().element, "instrText").text = "PAGE"
    _add(paragraph.add_run().element, "fldChar", fldCharType="end")


def number_pages_from_one(section: Section) -> None:
    """Later sections copy it."""
    [margins] = section._sectPr.xpath("w:pgMar")
    margins.addnext(_add(section._sectPr, "pgNumType", start=1))
