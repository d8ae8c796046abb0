"""Questions as files for other programs."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from quizgen.questions import spreadsheets
from quizgen.questions.exports import gift, kahoot, moodle, qti, quizlet, table
from quizgen.questions.exports.paper import Paper


@dataclass(frozen=True)
class Format:
    write: Callable[[Paper], bytes]
    suffix: str
    content_type: str
    binary: bool = False


def _on_use(module: str, **options: bool) -> Callable[[Paper], bytes]:
    """The `write` of a module whose library is slow to import."""
    return lambda paper: resolve_name(f"{__name__}.{module}:write")(paper, **options)


_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# Where two have one suffix, a file of that name means the later one.
FORMATS = {
    "moodle": Format(moodle.write, ".xml", "application/xml"),
    "gift": Format(gift.write, ".gift.txt", "text/plain; charset=utf-8"),
    "qti": Format(qti.write, ".zip", "application/zip", binary=True),
    "anki": Format(_on_use("anki"), ".apkg", "application/octet-stream", binary=True),
    "kahoot": Format(kahoot.write, ".xlsx", spreadsheets.XLSX_TYPE, binary=True),
    "quizlet": Format(quizlet.write, ".quizlet.txt", "text/plain; charset=utf-8"),
    "docx-no-key": Format(_on_use("word", keys=False), ".docx", _WORD_TYPE, binary=True),
    "docx": Format(_on_use("word"), ".docx", _WORD_TYPE, binary=True),
    "csv": Format(table.write, ".csv", spreadsheets.CSV_TYPE),
}
