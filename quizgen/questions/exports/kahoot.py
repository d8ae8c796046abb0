from common.errors import UserError
from lexicon import ruby
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.questions import spreadsheets
from quizgen.questions.exports.paper import Paper, credits

QUESTION_LENGTH = 95
ANSWER_LENGTH = 60
SECONDS = 30

_HEADER_ROW = 8
_HEADER = [
    None,
    f"Question - max {QUESTION_LENGTH} characters",
    *(f"Answer {number} - max {ANSWER_LENGTH} characters" for number in range(1, 5)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]


def write(paper: Paper) -> bytes:
    rows: list[list[spreadsheets.Cell]] = [["Quiz"], [None, paper.title]]
    rows.append([None, " ".join(credits(entry.item for entry in paper.entries))])
    rows += [[]] * (_HEADER_ROW - len(rows) - 1) + [list(_HEADER)]
    for number, entry in enumerate(paper.entries, 1):
        question, answers = _question(entry.item), [option.text for option in entry.item.options]
        if len(question) > QUESTION_LENGTH or max(map(len, answers)) > ANSWER_LENGTH:
            raise UserError(
                "The question on %(word)s is too long for Kahoot, which takes 60 characters an option. "
                "Shorten it or leave it out.",
                word=entry.item.target,
            )
        rows.append([number, question, *answers, SECONDS, entry.item.answer + 1])
    return spreadsheets.to_xlsx({"Sheet1": rows}, header_row=_HEADER_ROW)


def _question(item: Item) -> str:
    """The prompt goes first when room is short, and then the ends of the sentence."""
    layout = kinds.layout(kinds.concealed(item))
    before, underlined, after = map(ruby.plain, (layout.before, layout.underlined, layout.after))
    marked = f"【{underlined}】" if underlined else ""
    room = QUESTION_LENGTH - len(marked)
    if len(layout.prompt + before + after) <= room:
        return layout.prompt + before + marked + after
    keep_before = max(room // 2, room - len(after))
    if len(before) > keep_before:
        before = "…" + before[len(before) - keep_before + 1 :]
    if len(after) > room - len(before):
        after = after[: room - len(before) - 1] + "…"
    return before + marked + after
