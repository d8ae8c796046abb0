"""Saving one answer, which a whole school does at once.

It is one statement of plain SQL, because the ORM takes longer to build one than the database to run it.
"""

import json
import time
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.utils import timezone

from quizgen.classroom import display
from quizgen.classroom.models import Quiz
from quizgen.questions.maker.item import Item

_THE_ANSWER = "attempt_id = %(attempt)s AND position = %(position)s AND LENGTH(layout) > %(pick)s"
_ITS_QUIZ = """FROM classroom_attempt attempt JOIN classroom_quiz quiz ON quiz.id = attempt.quiz_id
    WHERE attempt.id = attempt_id"""
_ITS_QUESTION = """FROM classroom_quizquestion asked JOIN questions_questionversion version
    ON version.id = asked.version_id WHERE asked.id = classroom_answer.question_id"""
_RUNNING = "NOT attempt.submitted AND (attempt.ends_at IS NULL OR attempt.ends_at > %(now)s)"
_COLUMNS = f"""layout, choice, (SELECT quiz.mode {_ITS_QUIZ}), (SELECT quiz.furigana {_ITS_QUIZ}),
    (SELECT asked.accepted {_ITS_QUESTION}), (SELECT CAST(version.data AS TEXT) {_ITS_QUESTION})"""
# In practice the first choice stands, since its feedback shows the key. In an exam the newest does.
_SAVE = f"""
    UPDATE classroom_answer
    SET choice = CAST(SUBSTR(layout, %(pick)s + 1, 1) AS INTEGER), given_at = %(given_at)s
    WHERE {_THE_ANSWER} AND EXISTS (
        SELECT 1 {_ITS_QUIZ} AND {_RUNNING}
        AND (choice IS NULL OR (quiz.mode = '{Quiz.Mode.EXAM}' AND given_at <= %(given_at)s))
    )
    RETURNING TRUE, {_COLUMNS}
"""
_READ = f"SELECT (SELECT {_RUNNING} {_ITS_QUIZ}), {_COLUMNS} FROM classroom_answer WHERE {_THE_ANSWER}"


class NoSuchOption(Exception):
    pass


class Ended(Exception):
    """The attempt was over before the answer arrived."""


@dataclass(frozen=True)
class Given:
    position: int
    pick: int
    given_at: int


def clock() -> int:
    return time.time_ns() // 1_000_000


def save(attempt_id: int, given: Given) -> dict[str, Any]:
    """Returns what now stands, which another tab may have chosen. By then it is committed."""
    values = {
        "attempt": attempt_id,
        "position": given.position,
        "pick": given.pick,
        "given_at": min(given.given_at, clock()),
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
    running, layout, choice, mode, furigana, accepted, data = rows[0]
    if not running or choice is None:
        raise Ended
    if mode == Quiz.Mode.EXAM:
        return {"pick": display.pick(layout, choice)}
    return display.feedback(Item.from_json(json.loads(data)), layout, choice, accepted, furigana)
