from xml.etree.ElementTree import Element

from quizgen.questions.exports.paper import Exported, Paper, add, document, explanation_html


def write(paper: Paper) -> bytes:
    quiz = Element("quiz")
    add(add(quiz, "question", type="category"), "category/text", paper.category)
    return document(quiz, more=(_question(entry, paper) for entry in paper.entries))


def _question(entry: Exported, paper: Paper) -> Element:
    item = entry.item
    question = Element("question", type="multichoice")
    add(question, "name/text", item.target)
    add(add(question, "questiontext", format="html"), "text", paper.question_html(item, numbered=True))
    add(add(question, "generalfeedback", format="html"), "text", explanation_html(item))
    add(question, "defaultgrade", "1")
    add(question, "single", "true")
    add(question, "shuffleanswers", "true")
    add(question, "answernumbering", "123")
    for index, option in enumerate(paper.options_html(item)):
        answer = add(question, "answer", fraction="100" if index == item.answer else "0", format="html")
        add(answer, "text", option)
    tags = add(question, "tags")
    for label in entry.labels:
        add(tags, "tag/text", label)
    return question
