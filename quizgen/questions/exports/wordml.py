"""What python-docx has no call for: ruby, East Asian fonts, boxed text and page numbers."""

from typing import Any

from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.section import Section
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from lexicon import ruby
from quizgen.questions.spreadsheets import xml_safe

LANGUAGE = "ja-JP"
_WORD_2013 = 15


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    parent.append(element)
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


def set_style(target: Paragraph | Run, name: str) -> None:
    """python-docx would search every style of the document each time."""
    target._element.style = name.replace(" ", "")


def add_paragraph(document: Document, style: str) -> Paragraph:
    """python-docx would search the whole body for its end."""
    document.element.body[-1].addprevious(OxmlElement("w:p"))
    paragraph = last_paragraph(document)
    set_style(paragraph, style)
    return paragraph


def last_paragraph(document: Document) -> Paragraph:
    return Paragraph(next(document.element.body.iterchildren(qn("w:p"), reversed=True)), document)


def add_text(paragraph: Paragraph, text: str, style: str | None = None) -> Run:
    run = paragraph.add_run(xml_safe(text))
    if style:
        set_style(run, style)
    return run


def add_marked(paragraph: Paragraph, marked: str, points: float, underline: bool = False) -> None:
    """`points` is the size of the paragraph's text, which a ruby has to state."""
    for text, reading in ruby.segments(marked):
        base = add_text(paragraph, text)
        base.underline = underline or None
        if not reading:
            continue
        above, holder = add_text(paragraph, reading), paragraph.add_run()
        above.underline = False
        half_points = round(points * 2)
        _add(above.element.get_or_add_rPr(), "sz", val=half_points // 2)
        element = _add(holder.element, "ruby")
        properties = _add(element, "rubyPr")
        _add(properties, "rubyAlign", val="distributeSpace")
        _add(properties, "hps", val=half_points // 2)
        _add(properties, "hpsRaise", val=half_points - 2)
        _add(properties, "hpsBaseText", val=half_points)
        _add(properties, "lid", val=LANGUAGE)
        _add(element, "rt").append(above.element)
        _add(element, "rubyBase").append(base.element)


def add_page_number(paragraph: Paragraph) -> None:
    _add(paragraph.add_run().element, "fldChar", fldCharType="begin")
    _add(paragraph.add_run().element, "instrText").text = "PAGE"
    _add(paragraph.add_run().element, "fldChar", fldCharType="end")


def number_pages_from_one(section: Section) -> None:
    """Later sections copy it."""
    [margins] = section._sectPr.xpath("w:pgMar")
    margins.addnext(_add(section._sectPr, "pgNumType", start=1))
