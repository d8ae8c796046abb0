import re

from quizgen.questions.exports.paper import Paper, explanation_html


def write(paper: Paper) -> bytes:
    lines = [f"$CATEGORY: {paper.category}", ""]
    for entry in paper.entries:
        item = entry.item
        question = paper.question_html(item, numbered=False)
        lines.append(f"::{_escape(item.target)}::[html]{_escape(question)} {{")
        for index, option in enumerate(paper.options_html(item)):
            lines.append(f"\t{'=' if index == item.answer else '~'}{_escape(option)}")
        lines += [f"\t####{_escape(explanation_html(item))}", "}", ""]
    return "\n".join(lines).encode()


def _escape(text: str) -> str:
    return re.sub(r"[~=#{}:\\]", r"\\\g<0>", " ".join(text.splitlines()))
