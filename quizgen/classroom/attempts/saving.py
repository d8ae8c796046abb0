"""Saving one answer, which a whole school does at once.

It is one statement of plain SQL, because the ORM takes longer to build one than the database to run it.
"""

import json
import time
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.utils import timezone

from quizgen.classroom import modes
from quizgen.classroom.attempts import display, late, secrecy
from quizgen.classroom.models import Answer
from quizgen.items.item import Item

_THE_ANSWER = "attempt_id = %(attempt)s AND position = %(position)s AND LENGTH(layout) > %(pick)s"
_ITS_QUIZ = """FROM classroom_attempt attempt JOIN classroom_quiz quiz ON quiz.id = attempt.quiz_id
    WHERE attempt.id = attempt_id"""
_ITS_QUESTION = """FROM classroom_quizquestion asked JOIN questions_questionversion version
    ON version.id = asked.version_id WHERE asked.id = classroom_answer.question_id"""
_RUNNING = "NOT attempt.submitted AND (attempt.ends_at IS NULL OR attempt.ends_at > %(now)s)"
_SAME_PASSWORD = (
    "%(password_changes)s = (SELECT password_changes FROM accounts_user WHERE id = attempt.learner_id)"
)
_MAY_CHANGE = f"quiz.mode IN ({modes.sql_list(modes.where(lambda rules: rules.answers_may_change))})"
_EXPLAINS = f"quiz.mode IN ({modes.sql_list(modes.where(lambda rules: rules.explains_each_answer))})"
_COLUMNS = f"""id, layout, choice, (SELECT quiz.mode {_ITS_QUIZ}), (SELECT quiz.furigana {_ITS_QUIZ}),
    (SELECT asked.accepted {_ITS_QUESTION}), (SELECT CAST(version.data AS TEXT) {_ITS_QUESTION}),
    (SELECT {_EXPLAINS} AND {secrecy.MAY_BE_GUARDED_SQL} {_ITS_QUIZ})"""
_SAVE = f"""
    UPDATE classroom_answer
    SET choice = CAST(SUBSTR(layout, %(pick)s + 1, 1) AS INTEGER), given_at = %(given_at)s
    WHERE {_THE_ANSWER} AND EXISTS (
        SELECT 1 {_ITS_QUIZ} AND {_RUNNING} AND {_SAME_PASSWORD}
        AND (choice IS NULL OR ({_MAY_CHANGE} AND given_at <= %(given_at)s))
    )
    RETURNING TRUE, TRUE, {_COLUMNS}
"""
_READ = f"""SELECT (SELECT {_SAME_PASSWORD} {_ITS_QUIZ}), (SELECT {_RUNNING} {_ITS_QUIZ}), {_COLUMNS}
    FROM classroom_answer WHERE {_THE_ANSWER}"""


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


def clock() -> int:
    return time.time_ns() // 1_000_000


def save(attempt_id: int, password_changes: int, given: Given) -> dict[str, Any]:
    """Returns what now stands, which another tab may have chosen. By then it is committed."""
    given_at = min(given.given_at, clock())
    values = {
        "attempt": attempt_id,
        "password_changes": password_changes,
        "position": given.position,
        "pick": given.pick,
        "given_at": given_at,
        "now": connection.ops.adapt_datetimefield_value(timezone.now()),
    }
    with connection.cursor() as cursor:
        cursor.execute(_SAVE, values)
        # SQLite commits only when the last row has been fetched.
        rows = cursor.fetchall()
        if not rows:
            cursor.execute(_READ, values)
            rows = cursor.fetchall()
    if not rows:
        raise NoSuchOption
    same_password, running, pk, layout, choice, mode, furigana, accepted, data, may_be_guarded = rows[0]
    if not same_password:
        raise LoggedOut
    if not running or choice is None:
        late.keep(_answer(pk), int(layout[given.pick]), given_at)
        raise Ended
    if not modes.RULES[mode].explains_each_answer:
        return {"pick": display.pick(layout, choice)}
    if may_be_guarded:
        answer = _answer(pk)
        return display.progress(answer, secrecy.Keys(answer.attempt.learner, [answer.attempt.quiz]))
    return display.feedback(Item.from_json(json.loads(data)), layout, choice, accepted, furigana)


def _answer(pk: int) -> Answer:
    return Answer.objects.select_related("attempt__quiz", "attempt__learner", "question__version").get(pk=pk)
