"""Tables that Japanese Excel opens correctly, in which people's text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Japanese Excel starts a formula at the full-width signs too.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("", text)


def to_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell of `to_csv` as it was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def to_xlsx(sheets: Mapping[str, Rows], header_row: int = 1) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]']", " ", xml_safe(name))[:31])
        widths: dict[str, int] = {}
        for row_number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(row_number, column, xml_safe(value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = bool(_FORMULA.match(value))
                    width = len(value) + sum(not character.isascii() for character in value)
                    widths[cell.column_letter] = max(width, widths.get(cell.column_letter, 8))
                if row_number == header_row:
                    cell.font = Font(bold=True)
        for letter, width in widths.items():
            sheet.column_dimensions[letter].width = min(width + 2, 60)
        sheet.freeze_panes = f"A{header_row + 1}"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
