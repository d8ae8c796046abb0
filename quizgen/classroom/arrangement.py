"""A quiz's sections, its order and its explanations. Changing them touches no attempt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import SystemRandom

from django.db import transaction
from django.db.models import F

from quizgen.classroom.models import MAX_QUESTIONS, Quiz, QuizQuestion
from quizgen.items.item import Item
from quizgen.questions import arranging, handouts
from quizgen.questions.exports.paper import Paper


@dataclass(frozen=True)
class Section:
    name: str
    questions: list[QuizQuestion]


def sections(quiz: Quiz) -> list[Section]:
    """A quiz without sections has one without a name."""
    questions = list(quiz.questions.select_related("version__question"))
    return [
        Section(name, [question for question in questions if question.section == place])
        for place, name in enumerate(quiz.sections or [""])
    ]


def headings(quiz: Quiz, sections: Iterable[int], items: Iterable[Item]) -> list[str]:
    """Each question's heading, given its section's place in the quiz and its item."""
    found = dict(enumerate(arranging.headings(quiz.sections, items)))
    return [found.get(section, "") for section in sections]


def apply(quiz: Quiz, wanted: Sequence[Section]) -> list[QuizQuestion]:
    """Saves nothing. The options keep their order unless a question has moved."""
    filled = [section for section in wanted if section.questions]
    names = [section.name for section in filled]
    quiz.sections = [] if names == [""] else names
    for place, section in enumerate(filled):
        for question in section.questions:
            question.section = place
    questions = [question for section in filled for question in section.questions]
    if any(question.number != number for number, question in enumerate(questions, 1)):
        layouts = arranging.layouts([question.item for question in questions], SystemRandom())
        for number, (question, layout) in enumerate(zip(questions, layouts, strict=True), 1):
            question.number, question.layout = number, layout
    return questions


@transaction.atomic
def save(quiz: Quiz, wanted: Sequence[Section]) -> None:
    questions = apply(quiz, wanted)
    quiz.save(update_fields=["title", "sections"])
    # Out of the way first, since no two questions may have one number even for a moment.
    quiz.questions.update(number=F("number") + MAX_QUESTIONS)
    QuizQuestion.objects.bulk_update(questions, ["number", "section", "layout", "explanation"])


def paper(quiz: Quiz) -> Paper:
    """The quiz as it is without shuffling."""
    questions = list(quiz.questions.filter(void=False).select_related("version"))
    entries = handouts.entries((one.version.question_id, one.version.item) for one in questions)
    headed = headings(quiz, (one.section for one in questions), (one.item for one in questions))
    return Paper(
        quiz.title,
        [
            replace(entry, item=arranging.laid_out(question.item, question.layout), heading=heading)
            for entry, question, heading in zip(entries, questions, headed, strict=True)
        ],
        is_arranged=True,
    )
