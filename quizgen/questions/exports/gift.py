import re

from quizgen.questions.exports.paper import Paper, explanation_html


def write(paper: Paper) -> bytes:
    lines = []
    for entry in paper.entries:
        item = entry.item
        lines.append(f"::{_escape(item.target)}::[html]{_escape(paper.question_html(item))} {{")
        for index, option in enumerate(item.options):
            lines.append(f"\t{'=' if index == item.answer else '~'}{_escape(paper.option_html(option))}")
        lines += [f"\t####{_escape(explanation_html(item))}", "}", ""]
    return "\n".join(lines).encode()


def _escape(text: str) -> str:
    return re.sub(r"[~=#{}:\\]", r"\\\g<0>", " ".join(text.splitlines()))
