"""Returns questions to their teacher's review queue."""

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Replace

from quizgen.classroom.marks import results, statistics
from quizgen.classroom.models import Answer, Attempt, Quiz, QuizQuestion
from quizgen.questions.models import Concern, Question

MAX_REPORT = 300
MAX_NOTES = 10


class TooManyNotes(Exception):
    pass


@transaction.atomic
def report(answer: Answer, note: str) -> None:
    """Every report reaches the quiz's results, and the review queue while the question is in the bank."""
    question, note = answer.question, " ".join(note.split())
    own = question.answers.select_for_update(of=["self"]).filter(attempt__learner=answer.attempt.learner_id)
    notes = {pk: written.splitlines() for pk, written in own.values_list("pk", "report")}
    earlier = [line for lines in notes.values() for line in lines]
    if note and note not in earlier:
        if len(earlier) >= MAX_NOTES:
            raise TooManyNotes
        notes[answer.pk].append(note)
    Answer.objects.filter(pk=answer.pk).update(reported=True, report="\n".join(notes[answer.pk]))
    QuizQuestion.objects.filter(pk=question.pk).update(has_unread_report=True)
    if _is_followed(in_bank := question.version.question, question.quiz):
        in_bank.send_back(Concern.Reason.REPORTED, question.quiz.title + _quoted(note))


def _is_followed(question: Question, quiz: Quiz) -> bool:
    """An owner who has left the class may not read its notes, and would never approve it again."""
    return question.owner.is_active and Quiz.objects.managed_by(question.owner).filter(pk=quiz.pk).exists()


def read_reports(quiz: Quiz) -> list[Answer]:
    quiz.questions.filter(has_unread_report=True).update(has_unread_report=False)
    reported = Answer.objects.filter(question__quiz=quiz, reported=True)
    return list(reported.select_related("attempt", "question__version").order_by("question__number", "pk"))


def forget_reports(answers: QuerySet[Answer]) -> None:
    for question, notes in answers.exclude(report="").values_list("question__version__question", "report"):
        for note in {notes, *notes.splitlines()}:
            Concern.objects.filter(question=question).update(note=Replace("note", Value(_quoted(note))))


def _quoted(note: str) -> str:
    return f"「{note}」" if note else ""


def send_back_troubled(quiz: Quiz, rows: list[results.QuestionRow]) -> None:
    for row in rows:
        question = row.question
        in_bank = question.version.question
        # If the teacher has edited it since, these figures are not about the question in the bank.
        is_same = in_bank.current_id == question.version_id
        if row.figures.trouble and not question.sent_back and is_same and _is_followed(in_bank, quiz):
            with transaction.atomic():
                in_bank.send_back(Concern.Reason.STATISTICS, quiz.title)
                question.sent_back = True
                question.save(update_fields=["sent_back"])


def after_finish(attempt: Attempt) -> None:
    """Waits for the room to finish: the quickest learners are no fair sample."""
    firsts = Attempt.objects.counted().filter(quiz=attempt.quiz_id, number=1)
    if attempt.number == 1 and not firsts.running().exists() and firsts.count() >= statistics.ENOUGH_LEARNERS:
        send_back_troubled(attempt.quiz, results.by_question(attempt.quiz)[1])
