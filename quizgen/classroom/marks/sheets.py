"""A quiz's results as tables for a spreadsheet."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from common import rounding
from quizgen.classroom.attempts import late
from quizgen.classroom.marks import regrading, results, statistics
from quizgen.classroom.models import Attempt, Mark, Quiz, QuizQuestion
from quizgen.items import kinds
from quizgen.questions.spreadsheets import Cell

Table = list[list[Cell]]


def workbook(quiz: Quiz) -> dict[str, Table]:
    return {
        _("Learners"): learners(quiz),
        _("Choices"): learners(quiz, as_text=True),
        _("Questions"): questions(quiz),
        _("Regrading"): regrades(quiz),
        _("Late answers"): late_answers(quiz),
    }


def learners(quiz: Quiz, as_text: bool = False) -> Table:
    """A row for each attempt, with a column for each question: its point, or the option chosen."""
    asked = list(quiz.questions.select_related("version"))
    rows = results.by_learner(quiz)
    choices = results.choices(Attempt.objects.filter(quiz=quiz))
    cell = _chosen if as_text else _point
    table: Table = [
        [
            *(_("Name"), _("Username"), _("Attempt"), _("Status"), _("Started"), _("Finished")),
            *(_("Score"), _("Out of"), "%"),
            *(f"Q{question.number} {question.item.target}" for question in asked),
        ]
    ]
    for row in rows:
        who: list[Cell] = [row.name, row.learner.chosen_username]
        if not row.attempts or (row.mark and row.mark.score is not None):
            table.append([*who, *_without_attempt(row.mark), *[None] * len(asked)])
        for attempt in row.attempts:
            answers = zip(asked, choices[attempt.pk], strict=True)
            table.append(
                [*who, *_outcome(attempt), *(cell(question, choice) for question, choice in answers)]
            )
    return table


def _without_attempt(mark: Mark | None) -> list[Cell]:
    if not mark or mark.score is None:
        return [None, _("Absent") if mark else _("Not started"), *[None] * 5]
    share = float(mark.score) / mark.out_of if mark.out_of else 0
    return [None, _("Typed in"), None, None, float(mark.score), mark.out_of, int(rounding.percent(share))]


def _outcome(attempt: Attempt) -> list[Cell]:
    started = _local(attempt.started_at)
    if attempt.is_running:
        return [attempt.number, _("In progress"), started, None, None, None, None]
    status = _("Finished") if attempt.submitted else _("Time ran out")
    return [
        attempt.number,
        status,
        started,
        _local(attempt.ends_at),
        attempt.score,
        attempt.out_of,
        attempt.percent,
    ]


def _point(question: QuizQuestion, choice: int) -> Cell:
    return None if question.void else int(choice != statistics.UNANSWERED and question.accepts(choice))


def _chosen(question: QuizQuestion, choice: int) -> Cell:
    return None if choice == statistics.UNANSWERED else question.item.options[choice].text


def questions(quiz: Quiz) -> Table:
    analysis, rows = results.by_question(quiz)
    missing = _("Too few answers") if analysis.too_few else None
    table: Table = [
        [
            *("#", _("Word"), _("Sentence"), _("Right answer"), _("Status"), _("Learners")),
            *(_("Facility"), _("Corrected point-biserial"), "KR-20", _("No answer")),
            *(f"{name} {number}" for number in range(1, 5) for name in (_("Option"), _("Picked"))),
            _("Kind"),
        ]
    ]
    for row in rows:
        question, figures = row.question, row.figures
        accepted = "、".join(option.text for option in row.options if option.accepted)
        table.append(
            [
                *(question.number, question.item.target, question.item.sentence, accepted),
                *(_("Voided") if question.void else None, len(analysis.scores)),
                *(
                    _figure(value, missing)
                    for value in (figures.facility, figures.discrimination, analysis.kr20)
                ),
                figures.unanswered,
                *(value for option in row.options for value in (option.text, option.picks)),
                kinds.title([question.item]),
            ]
        )
    return table


def regrades(quiz: Quiz) -> Table:
    table: Table = [
        [_("When"), _("Teacher"), "#", _("Change"), _("Option"), _("Attempts affected"), _("Note")]
    ]
    for change in regrading.log(quiz):
        table.append(
            [
                *(_local(change.at), str(change.by), change.question.number, change.get_action_display()),
                *(change.option_text, change.attempts_affected, change.note),
            ]
        )
    return table


def late_answers(quiz: Quiz) -> Table:
    names = {row.learner.pk: row.name for row in results.roster(quiz)}
    table: Table = [
        [
            *(_("Name"), _("Attempt"), "#", _("Option"), _("Status")),
            *(_("Attempt ended"), _("Given, by the device"), _("Received")),
        ]
    ]
    for arrival in late.arrivals(late.of_quiz(quiz)):
        attempt = arrival.attempt
        for one in arrival.answers:
            table.append(
                [
                    *(names[attempt.learner_id], attempt.number, one.answer.question.number),
                    *(str(one), one.get_status_display()),
                    *map(_local, (one.attempt_ended_at, one.given, one.received_at)),
                ]
            )
    return table


def _figure(value: float | None, missing: Cell) -> Cell:
    return missing if value is None else float(rounding.half_up(value, 3))


def _local(moment: datetime | None) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S}"
