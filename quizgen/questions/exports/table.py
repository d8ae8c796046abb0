"""CSV, in the columns that the bank imports."""

from lexicon import ruby
from quizgen.questions import spreadsheets
from quizgen.questions.exports.paper import Paper
from quizgen.questions.markup import bracketed

OPTION_COLUMNS = ["option1", "option2", "option3", "option4"]


def write(paper: Paper) -> bytes:
    shown = str if paper.furigana else ruby.plain
    rows: list[list[spreadsheets.Cell]] = [
        ["target", "sentence", *OPTION_COLUMNS, "answer", "level", "reading", "meaning", "form", "source"]
    ]
    for item in (entry.item for entry in paper.entries):
        sentence = shown(bracketed(item.stem)) if item.sentence else ""
        options = [shown(option.marked) for option in item.options]
        details = [item.level, item.reading, item.meaning, item.form, item.stem.source]
        rows.append([item.target, sentence, *options, item.answer + 1, *details])
    return spreadsheets.to_csv(rows)
