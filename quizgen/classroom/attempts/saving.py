"""Saving one answer, which a whole school does at once."""

import time
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection, transaction

from quizgen.classroom import modes
from quizgen.classroom.attempts import display, late, secrecy, sql
from quizgen.classroom.models import MAX_CHOICES_KEPT, Answer

_EXPLAINING = ", ".join(f"'{name}'" for name, mode in modes.MODES.items() if mode.explains_each_answer)
_RUNNING = "NOT attempt.submitted AND (attempt.ends_at IS NULL OR attempt.ends_at > %(now)s)"
_READ = f"""
    SELECT classroom_answer.id, classroom_answer.layout, choice, given_at, learner.password_changes,
        {_RUNNING}, quiz.mode, quiz.furigana, asked.accepted, asked.explanation, CAST(version.data AS TEXT),
        CASE WHEN quiz.mode IN ({_EXPLAINING}) THEN {secrecy.MAY_BE_GUARDED_SQL} ELSE TRUE END
    FROM classroom_answer JOIN classroom_attempt attempt ON attempt.id = attempt_id
    JOIN accounts_user learner ON learner.id = attempt.learner_id
    JOIN classroom_quiz quiz ON quiz.id = attempt.quiz_id
    JOIN classroom_quizquestion asked ON asked.id = classroom_answer.question_id
    JOIN questions_questionversion version ON version.id = asked.version_id
    WHERE attempt_id = %(attempt)s AND position = %(position)s
"""
_WRITE_IF_UNCHANGED = f"""
    UPDATE classroom_answer SET choice = %(choice)s, given_at = %(given_at)s
    WHERE id = %(answer)s AND COALESCE(choice, -1) = %(old_choice)s AND given_at = %(old_given_at)s
    AND EXISTS (SELECT 1 FROM classroom_attempt attempt WHERE attempt.id = attempt_id AND {_RUNNING})
"""
_RECORD = f"""
    INSERT INTO classroom_choice (answer_id, option, received_at) SELECT %(answer)s, %(choice)s, %(now)s
    WHERE %(choice)s <> %(old_choice)s
    AND (SELECT COUNT(*) FROM classroom_choice WHERE answer_id = %(answer)s) < {MAX_CHOICES_KEPT}
"""
# PostgreSQL is a round trip away, and can do both in one where a transaction takes four.
_WRITE_AND_RECORD = f"""
    WITH written AS ({_WRITE_IF_UNCHANGED} RETURNING 1), recorded AS ({_RECORD} AND EXISTS (TABLE written))
    TABLE written
"""


class NoSuchOption(Exception):
    pass


class LoggedOut(Exception):
    """The page is from before a log-out or a change of password."""


class Ended(Exception):
    """The attempt was over before the answer arrived, so it is kept for the teacher to decide on."""


@dataclass(frozen=True)
class Given:
    position: int
    pick: int
    given_at: int


class _Row(NamedTuple):
    pk: int
    layout: str
    choice: int | None
    given_at: int
    password_changes: int
    is_running: bool
    mode: str
    furigana: str
    accepted: int
    explanation: str
    item: str
    may_be_guarded: bool


def clock() -> int:
    return time.time_ns() // 1_000_000


def save(attempt_id: int, password_changes: int, given: Given) -> dict[str, Any]:
    """Returns what now stands, which another tab may have chosen. By then it is committed."""
    given_at = min(given.given_at, clock())
    while True:
        found = sql.rows(_READ, attempt=attempt_id, position=given.position)
        if not found or given.pick >= len((row := _Row(*found[0])).layout):
            raise NoSuchOption
        if row.password_changes != password_changes:
            raise LoggedOut
        choice = int(row.layout[given.pick])
        if not row.is_running:
            late.keep(_answer(row.pk), choice, given_at)
            raise Ended
        if row.choice is not None and not modes.MODES[row.mode].replaces(row.given_at, given_at):
            return _reply(row, row.choice)
        if _write(row, choice, given_at):
            return _reply(row, choice)


def _write(row: _Row, choice: int, given_at: int) -> bool:
    """False if another request changed the answer, or the attempt ended, since the row was read."""
    values = {"answer": row.pk, "choice": choice, "given_at": given_at, "old_given_at": row.given_at}
    values["old_choice"] = -1 if row.choice is None else row.choice
    if connection.vendor == "postgresql":
        return bool(sql.rows(_WRITE_AND_RECORD, **values))
    with transaction.atomic():
        is_written = sql.changed(_WRITE_IF_UNCHANGED, **values) == 1
        if is_written:
            sql.changed(_RECORD, **values)
    return is_written


def _reply(row: _Row, choice: int) -> dict[str, Any]:
    if not modes.MODES[row.mode].shows_key_at_once(choice):
        return {"pick": display.pick(row.layout, choice)}
    if row.may_be_guarded:
        answer = _answer(row.pk)
        return display.progress(answer, secrecy.Keys(answer.attempt.learner, [answer.attempt.quiz]))
    item = display.item_of(row.item, row.explanation)
    return display.feedback(item, row.layout, choice, row.accepted, row.furigana)


def _answer(pk: int) -> Answer:
    return Answer.objects.select_related("attempt__quiz", "attempt__learner", "question__version").get(pk=pk)
