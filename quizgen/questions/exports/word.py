"""Word: each version's paper, then the answer sheets, then the keys, each part on pages of its own."""

import tempfile
from collections.abc import Callable
from datetime import UTC, datetime
from typing import IO, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.shared import Mm, Pt
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from lexicon import ruby
from quizgen.items.item import Item
from quizgen.questions.arranging import full_width
from quizgen.questions.exports import booklets, wordml
from quizgen.questions.exports.booklets import Booklet, Numbered
from quizgen.questions.exports.paper import Paper, glosses
from quizgen.questions.exports.wordspool import Spool
from quizgen.questions.markup import stem_parts
from quizgen.questions.spreadsheets import xml_safe

# In millimetres.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN, _INDENT = 210, 297, 20, 11
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN
_MINCHO, _GOTHIC = ("Times New Roman", "ＭＳ 明朝"), ("Arial", "ＭＳ ゴシック")
_ROOM_FOR_RUBY = 5
_KEYS_IN_A_ROW, _BUBBLES_IN_A_ROW = 12, 4
_BYTES_IN_MEMORY = 5 * 2**20


class _Style(NamedTuple):
    fonts: tuple[str, str]
    # In points. A fixed line keeps lines with and without ruby evenly apart.
    size: float
    line: float
    before: float = 0
    keeps_with_next: bool = False
    bold: bool = False
    has_ruby: bool = False


_STYLES = {
    "Normal": _Style(_MINCHO, 11, 20),
    "Paper Title": _Style(_GOTHIC, 16, 24, 0, True, True),
    "Name Line": _Style(_GOTHIC, 10, 22, 10),
    "Passage": _Style(_MINCHO, 11, 20, has_ruby=True),
    "Part": _Style(_GOTHIC, 12, 18, 18, True, True),
    "Instruction": _Style(_GOTHIC, 10, 16, 4, True),
    "Question": _Style(_MINCHO, 11, 20, 9, True, has_ruby=True),
    "Options": _Style(_MINCHO, 11, 20, has_ruby=True),
    "Answered": _Style(_MINCHO, 10, 15, 7, True),
    "Note": _Style(_MINCHO, 8.5, 12),
    "Cell": _Style(_GOTHIC, 11, 18),
    "Small Print": _Style(_GOTHIC, 7, 10, 14),
}


def write(paper: Paper, keys: bool = True) -> bytes:
    found = booklets.of(paper)
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY) as body:
        file = _File(paper, body)
        for add in (file.add_paper, file.add_answer_sheet, *([file.add_key] if keys else [])):
            for booklet in found:
                add(booklet)
        return file.spool.package()


def _broken(instruction: str) -> str:
    """One for beginners has spaces and takes two lines, and Word would break it inside a word."""
    return instruction.replace("１・２", "\n１・２", 1) if "から　" in instruction else instruction


class _File:
    def __init__(self, paper: Paper, body: IO[bytes]) -> None:
        self.furigana = paper.furigana
        self.document = docx.Document()
        self.spool = Spool(self.document, body)
        self.is_empty = True
        wordml.set_up(self.document)
        about = self.document.core_properties
        about.title, about.author, about.comments = xml_safe(paper.title)[:255], "", ""
        about.created = about.modified = datetime.now(UTC)
        page = self.document.sections[0]
        page.page_width, page.page_height = Mm(_PAGE_WIDTH), Mm(_PAGE_HEIGHT)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
        page.footer_distance = Mm(_MARGIN / 2)
        wordml.number_pages_from_one(page)
        self._add_styles()

    def _add_styles(self) -> None:
        styles = self.document.styles
        for name, look in _STYLES.items():
            style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            wordml.set_fonts(style, *look.fonts)
            style.font.size, style.font.bold = Pt(look.size), look.bold
            form = style.paragraph_format
            form.line_spacing = Pt(look.line + (_ROOM_FOR_RUBY if look.has_ruby and self.furigana else 0))
            form.space_before, form.space_after = Pt(look.before), Pt(0)
            form.keep_with_next = look.keeps_with_next
            form.keep_together = name not in ("Passage", "Small Print")
        for name in ("Question", "Options", "Answered", "Note"):
            styles[name].paragraph_format.left_indent = Mm(_INDENT)
        for name in ("Question", "Answered"):
            styles[name].paragraph_format.first_line_indent = Mm(-_INDENT)
        styles["Passage"].paragraph_format.first_line_indent = Pt(_STYLES["Passage"].size)
        styles["Cell"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        number = styles.add_style("Number", WD_STYLE_TYPE.CHARACTER)
        wordml.set_fonts(number, *_GOTHIC)
        number.font.size = Pt(9.5)
        wordml.set_box(number)

    def add_paper(self, booklet: Booklet) -> None:
        self._begin(booklet, "")
        self._name_line(booklet)
        for place, marked in enumerate(booklet.paragraphs):
            paragraph = self._paragraph("Passage")
            paragraph.paragraph_format.space_before = Pt(0 if place else 14)
            self._marked(paragraph, (marked, "", ""), self.furigana)
        for section in booklet.sections:
            self._heading(section.heading)
            for question in section.questions:
                if question.instruction:
                    instruction = self._paragraph("Instruction", _broken(question.instruction))
                    if question is not section.questions[0] or not section.heading:
                        instruction.paragraph_format.space_before = Pt(16)
                self._stem("Question", question.number, stem_parts(question.asked), self.furigana)
                self._options(question)
        self._credits(booklet)

    def add_answer_sheet(self, booklet: Booklet) -> None:
        def fill(question: Numbered, cell: _Cell) -> None:
            number = f"{question.number:\u2007>2}"
            wordml.add_text(cell.paragraphs[0], number, bold=True)
            wordml.add_text(cell.paragraphs[0], "　①\u2002②\u2002③\u2002④", points=12)

        self._begin(booklet, "解答用紙")
        self._name_line(booklet)
        self._grids(booklet, _BUBBLES_IN_A_ROW, fill)

    def add_key(self, booklet: Booklet) -> None:
        def fill(question: Numbered, cell: _Cell) -> None:
            wordml.add_text(cell.paragraphs[0], f"({question.number}) ", points=7)
            wordml.add_text(cell.paragraphs[0], str(question.item.answer + 1), bold=True)

        self._begin(booklet, "解答")
        self._grids(booklet, _KEYS_IN_A_ROW, fill)
        for section in booklet.sections:
            self._heading(f"{section.heading}　解説".strip())
            for question in section.questions:
                self._stem("Answered", question.number, stem_parts(question.item, answered=True), False)
                self._notes(question.item)
        self._credits(booklet)

    def _begin(self, booklet: Booklet, part: str) -> None:
        page = self.document.sections[0] if self.is_empty else self.document.add_section()
        if not self.is_empty:
            # The break has a paragraph of its own, which must not spill on to a new page.
            wordml.last_paragraph(self.document).paragraph_format.line_spacing = Pt(1)
        self.is_empty = False
        title = "　".join(filter(None, [booklet.title, booklet.version, part]))
        page.footer.is_linked_to_previous = False
        footer = page.footer.paragraphs[0]
        footer.style = self.document.styles["Small Print"]
        footer.paragraph_format.tab_stops.add_tab_stop(Mm(_WIDTH / 2), WD_TAB_ALIGNMENT.CENTER)
        footer.paragraph_format.tab_stops.add_tab_stop(Mm(_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
        wordml.add_text(footer, f"{booklet.version}　{part}".strip() + "\t– ")
        wordml.add_page_number(footer)
        wordml.add_text(footer, f" –\t{booklet.code}")
        self._paragraph("Paper Title", title)

    def _name_line(self, booklet: Booklet) -> None:
        line = self._paragraph("Name Line")
        for stop in (38, 42, _WIDTH - 44, _WIDTH - 40):
            line.paragraph_format.tab_stops.add_tab_stop(Mm(stop))
        line.paragraph_format.tab_stops.add_tab_stop(Mm(_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
        for place, blank in enumerate(("クラス\t", "なまえ\t", f"てん\t／{len(booklet.questions)}")):
            wordml.add_text(line, "\t" if place else "")
            wordml.add_text(line, blank, underline=True)

    def _heading(self, heading: str) -> None:
        if heading:
            self._paragraph("Part", heading)

    def _stem(self, style: str, number: int, parts: tuple[str, str, str], furigana: bool) -> None:
        paragraph = self._paragraph(style)
        wordml.add_text(paragraph, f"{number:\u00a0^4}" if number < 10 else f"\u00a0{number}\u00a0", "Number")
        wordml.add_text(paragraph, "\t")
        self._marked(paragraph, parts, furigana)

    def _options(self, question: Numbered) -> None:
        options, columns = question.asked.options, question.columns
        for first in range(0, len(options), columns):
            row = self._paragraph("Options")
            form = row.paragraph_format
            form.keep_with_next = first + columns < len(options)
            if columns == 1:
                hang = Pt(2 * _STYLES["Options"].size)
                form.left_indent, form.first_line_indent = Mm(_INDENT) + hang, -hang
            for column, option in enumerate(options[first : first + columns]):
                if column:
                    form.tab_stops.add_tab_stop(Mm(_INDENT + column * (_WIDTH - _INDENT) / columns))
                wordml.add_text(row, ("\t" if column else "") + f"{full_width(first + column + 1)}　")
                self._marked(row, option.parts, self.furigana)

    def _notes(self, item: Item) -> None:
        word, *options = map(str, glosses(item))
        note = self._paragraph("Note")
        wordml.add_text(note, f"○ {item.answer + 1}　{options[item.answer]}", bold=True)
        wrong = [f"× {place + 1}　{text}" for place, text in enumerate(options) if place != item.answer]
        lines = [*wrong, word, item.explanation]
        wordml.add_text(note, "".join(f"\n{line}" for line in lines if line))

    def _grids(self, booklet: Booklet, across: int, fill: Callable[[Numbered, _Cell], None]) -> None:
        for section in booklet.sections:
            self._paragraph("Part", section.heading).paragraph_format.space_after = Pt(3)
            columns = min(across, len(section.questions))
            table = self.document.add_table(0, 0, "Table Grid")
            table.autofit = False
            for _ in range(columns):
                table.add_column(Mm(_WIDTH / across))
            for first in range(0, len(section.questions), columns):
                row = table.add_row()
                row.height = Mm(8)
                for cell in row.cells:
                    cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                    wordml.set_style(cell.paragraphs[0], "Cell")
                for question, cell in zip(section.questions[first:], row.cells, strict=False):
                    fill(question, cell)

    def _credits(self, booklet: Booklet) -> None:
        """They take the last question with them rather than stand alone on a page."""
        wordml.last_paragraph(self.document).paragraph_format.keep_with_next = True
        self._paragraph("Small Print", booklet.credits)

    def _paragraph(self, style: str, text: str = "") -> Paragraph:
        self.spool.take_finished()
        paragraph = wordml.add_paragraph(self.document, style)
        if text:
            wordml.add_text(paragraph, text)
        return paragraph

    def _marked(self, paragraph: Paragraph, parts: tuple[str, str, str], furigana: bool) -> None:
        for place, part in enumerate(parts):
            marked = part if furigana else ruby.plain(part)
            wordml.add_marked(paragraph, marked, _STYLES["Normal"].size, underline=place == 1)
