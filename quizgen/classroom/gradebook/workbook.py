"""The gradebook as tables for a spreadsheet. An absence is a word, which Excel's AVERAGE leaves out."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from quizgen.classroom.gradebook.book import Cell, Gradebook, mean
from quizgen.classroom.marks.sheets import Table
from quizgen.classroom.rosters.members import Member
from quizgen.questions import spreadsheets


def sheets(book: Gradebook) -> dict[str, Table]:
    who: list[spreadsheets.Cell] = [_("Student number"), _("Name"), _("Reading")]
    header = [*who, _("Mean %"), _("Absences"), *(column.test.title for column in book.columns)]
    footer: Table = [
        [None, _("Class mean %"), None, book.mean, None, *(column.mean for column in book.columns)],
        [None, _("Full marks"), None, None, None, *(column.out_of for column in book.columns)],
        [None, _("Date"), None, None, None, *(column.day.isoformat() for column in book.columns)],
    ]
    note: Table = [[], [None, _("The class's mean is the mean of the learners' means.")]]
    breakdown = book.breakdown
    return {
        _("Scores"): [header, *_rows(book, _score), [], *footer, *note],
        _("Percentages"): [header, *_rows(book, lambda cell: mean([cell.share])), [], footer[0], *note],
        _("By kind and level"): [
            [*who, *breakdown.headings],
            *([*_who(member), *percentages] for member, percentages in breakdown.rows),
            [],
            [None, _("Class mean %"), None, *breakdown.whole_class],
        ],
    }


def _score(cell: Cell) -> spreadsheets.Cell:
    return f"{cell.points}/{cell.out_of}" if cell.has_own_total else float(cell.points)


def _who(member: Member) -> list[spreadsheets.Cell]:
    return [member.number, member.name, member.reading]


def _rows(book: Gradebook, value: Callable[[Cell], spreadsheets.Cell]) -> Table:
    def shown(cell: Cell) -> spreadsheets.Cell:
        return _("Absent") if cell.is_absent else None if cell.share is None else value(cell)

    return [[*_who(row.member), row.mean, row.absences, *map(shown, row.cells)] for row in book.rows]
