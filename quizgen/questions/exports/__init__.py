"""Questions as files for other programs."""

from collections.abc import Callable
from dataclasses import dataclass

from quizgen.questions import spreadsheets
from quizgen.questions.exports import anki, gift, kahoot, moodle, qti, table
from quizgen.questions.exports.paper import Paper


@dataclass(frozen=True)
class Format:
    write: Callable[[Paper], bytes]
    suffix: str
    content_type: str
    binary: bool = False


FORMATS = {
    "moodle": Format(moodle.write, ".xml", "application/xml"),
    "gift": Format(gift.write, ".gift.txt", "text/plain; charset=utf-8"),
    "qti": Format(qti.write, ".zip", "application/zip", binary=True),
    "anki": Format(anki.write, ".apkg", "application/octet-stream", binary=True),
    "kahoot": Format(kahoot.write, ".xlsx", spreadsheets.XLSX_TYPE, binary=True),
    "csv": Format(table.write, ".csv", spreadsheets.CSV_TYPE),
}
