"""CSV, in the columns that the bank imports."""

from lexicon import ruby
from quizgen.questions import spreadsheets
from quizgen.questions.exports.paper import CREDIT, Paper
from quizgen.questions.markup import bracketed

COLUMNS = [
    *("target", "sentence", "option1", "option2", "option3", "option4", "answer"),
    *("level", "reading", "meaning", "form", "source", "tags", "kind", "underlined", "translation"),
    *("meaning1", "meaning2", "meaning3", "meaning4", "credit", "instruction", "explanation"),
    *("lemma1", "lemma2", "lemma3", "lemma4"),
]


def write(paper: Paper) -> bytes:
    shown = str if paper.furigana else ruby.plain
    rows: list[list[spreadsheets.Cell]] = [list(COLUMNS)]
    for entry in paper.entries:
        item, stem = entry.item, entry.item.stem
        rows.append(
            [
                item.target,
                shown(bracketed(item)) if item.sentence else "",
                *(shown(option.marked) for option in item.options),
                item.answer + 1,
                *(
                    item.level,
                    item.reading,
                    item.meaning,
                    item.form,
                    " ".join(item.sources),
                    ", ".join(entry.tags),
                ),
                *(item.kind, shown(stem.marked_target), stem.translation),
                *(option.meaning for option in item.options),
                *(CREDIT, item.instruction, item.explanation),
                *(option.lemma for option in item.options),
            ]
        )
    return spreadsheets.to_csv(rows)
