"""Questions as files for other programs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from quizgen.questions import spreadsheets
from quizgen.questions.exports import anki, gift, kahoot, moodle, qti, quizlet, table, word
from quizgen.questions.exports.paper import Paper


@dataclass(frozen=True)
class Format:
    write: Callable[[Paper], bytes]
    suffix: str
    content_type: str
    binary: bool = False


_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# Where two have one suffix, a file of that name means the later one.
FORMATS = {
    "moodle": Format(moodle.write, ".xml", "application/xml"),
    "gift": Format(gift.write, ".gift.txt", "text/plain; charset=utf-8"),
    "qti": Format(qti.write, ".zip", "application/zip", binary=True),
    "anki": Format(anki.write, ".apkg", "application/octet-stream", binary=True),
    "kahoot": Format(kahoot.write, ".xlsx", spreadsheets.XLSX_TYPE, binary=True),
    "quizlet": Format(quizlet.write, ".quizlet.txt", "text/plain; charset=utf-8"),
    "docx-no-key": Format(partial(word.write, keys=False), ".docx", _WORD_TYPE, binary=True),
    "docx": Format(word.write, ".docx", _WORD_TYPE, binary=True),
    "csv": Format(table.write, ".csv", spreadsheets.CSV_TYPE),
}
