"""Returns questions to their teacher's review queue."""

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Replace

from quizgen.accounts.models import User
from quizgen.classroom import results, statistics
from quizgen.classroom.models import Answer, Attempt, Quiz
from quizgen.questions.models import Concern

MAX_REPORT = 300


@transaction.atomic
def report(answer: Answer, note: str) -> None:
    """A learner's report counts once for each question of a quiz, however many attempts they make."""
    question = answer.question
    if question.answers.filter(attempt__learner=answer.attempt.learner_id, reported=True).exists():
        return
    answer.reported, answer.report = True, note
    answer.save(update_fields=["reported", "report"])
    question.version.question.send_back(Concern.Reason.REPORTED, question.quiz.title + _quoted(note))


def forget_reports(learner: User) -> None:
    written = Answer.objects.filter(attempt__learner=learner).exclude(report="")
    for question, note in written.values_list("question__version__question", "report"):
        Concern.objects.filter(question=question).update(note=Replace("note", Value(_quoted(note))))


def _quoted(note: str) -> str:
    return f"「{note}」" if note else ""


def send_back_troubled(quiz: Quiz, rows: list[results.QuestionRow]) -> None:
    for row in rows:
        question = row.question
        in_bank = question.version.question
        # If the teacher has edited it since, these figures are not about the question in the bank.
        if row.figures.trouble and not question.sent_back and in_bank.current_id == question.version_id:
            with transaction.atomic():
                in_bank.send_back(Concern.Reason.STATISTICS, quiz.title)
                question.sent_back = True
                question.save(update_fields=["sent_back"])


def after_finish(attempt: Attempt) -> None:
    """Waits for the room to finish: the quickest learners are no fair sample."""
    firsts = Attempt.objects.counted().filter(quiz=attempt.quiz_id, number=1)
    if attempt.number == 1 and not firsts.running().exists() and firsts.count() >= statistics.ENOUGH_LEARNERS:
        send_back_troubled(attempt.quiz, results.by_question(attempt.quiz)[1])
