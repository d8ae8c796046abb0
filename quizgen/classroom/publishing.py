"""From approved questions to a quiz."""

from collections.abc import Iterable

from django.db import transaction

from quizgen.classroom import arrangement, subjects
from quizgen.classroom.arrangement import Section
from quizgen.classroom.models import Quiz, QuizQuestion, Subject
from quizgen.items import kinds
from quizgen.questions import arranging
from quizgen.questions.models import Question


@transaction.atomic
def publish(
    quiz: Quiz, questions: Iterable[Question], like: Quiz | None = None
) -> list[tuple[Question, Question]]:
    """Saves the quiz. Returns the questions left out, each with the one that it clashes with.

    Questions that are in the quiz `like` keep their order, sections and explanations from there.
    """
    kept: list[Question] = []
    left_out = []
    for question in questions:
        clash = next((other for other in kept if kinds.clash(question.item, other.item)), None)
        if clash:
            left_out.append((question, clash))
        else:
            kept.append(question)
    unplaced = [
        QuizQuestion(
            quiz=quiz, version=one.version, accepted=1 << one.item.answer, explanation=one.item.explanation
        )
        for one in kept
    ]
    asked = arrangement.apply(quiz, _sections(unplaced, [one.family for one in kept], like))
    quiz.save()
    QuizQuestion.objects.bulk_create(asked)
    Subject.objects.bulk_create(
        Subject(question=question, digest=digest, is_original=digest == subjects.of_question(source.family))
        for question, source in zip(unplaced, kept, strict=True)
        for digest in subjects.of(source.family, question.item)
    )
    return left_out


def _sections(questions: list[QuizQuestion], families: list[int], like: Quiz | None) -> list[Section]:
    rest = list(zip(families, questions, strict=True))
    sections = []
    for section in arrangement.sections(like) if like else []:
        sections.append(Section(section.name, []))
        for earlier in section.questions:
            if pair := next((pair for pair in rest if pair[0] == earlier.version.question.family), None):
                rest = [other for other in rest if other is not pair]
                _carry_over(earlier, pair[1])
                sections[-1].questions.append(pair[1])
    by_name = {section.name: section for section in sections}
    for name, places in arranging.sections([question.item for _, question in rest]):
        if name not in by_name:
            sections.append(Section(name, []))
        by_name.get(name, sections[-1]).questions.extend(rest[place][1] for place in places)
    return sections


def _carry_over(earlier: QuizQuestion, question: QuizQuestion) -> None:
    """A question that has since been edited keeps only what was written for the quiz, if its key stands."""
    old, new = earlier.version.item, question.version.item
    if old == new:
        question.accepted = earlier.accepted
    if earlier.explanation != old.explanation and old.key.text == new.key.text:
        question.explanation = earlier.explanation
