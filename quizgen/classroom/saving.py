"""Saving one answer, which a whole school does at once.

It is two statements of plain SQL, because the ORM takes longer to build them than the database to run them.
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

_RUNNING = "NOT attempt.submitted AND (attempt.ends_at IS NULL OR attempt.ends_at > %(now)s)"
# In practice the first choice stands, since its feedback shows the key. In an exam the newest does.
_SAVE = f"""
    UPDATE classroom_answer
    SET choice = CAST(SUBSTR(layout, %(pick)s + 1, 1) AS INTEGER), given_at = %(given_at)s
    WHERE attempt_id = %(attempt)s AND position = %(position)s AND LENGTH(layout) > %(pick)s AND EXISTS (
        SELECT 1 FROM classroom_attempt attempt JOIN classroom_quiz quiz ON quiz.id = attempt.quiz_id
        WHERE attempt.id = %(attempt)s AND {_RUNNING}
        AND (choice IS NULL OR (quiz.mode = '{Quiz.Mode.EXAM}' AND given_at <= %(given_at)s))
    )
"""
_READ = f"""
    SELECT {_RUNNING}, answer.layout, answer.choice, quiz.mode, quiz.furigana, question.accepted,
        CAST(version.data AS TEXT)
    FROM classroom_answer answer
    JOIN classroom_attempt attempt ON attempt.id = answer.attempt_id
    JOIN classroom_quiz quiz ON quiz.id = attempt.quiz_id
    JOIN classroom_quizquestion question ON question.id = answer.question_id
    JOIN questions_questionversion version ON version.id = question.version_id
    WHERE answer.attempt_id = %(attempt)s AND answer.position = %(position)s
"""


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
        saved = cursor.rowcount
        cursor.execute(_READ, values)
        row = cursor.fetchone()
    if row is None or given.pick >= len(row[1]):
        raise NoSuchOption
    running, layout, choice, mode, furigana, accepted, data = row
    if not saved and (not running or choice is None):
        raise Ended
    if mode == Quiz.Mode.EXAM:
        return {"pick": display.pick(layout, choice)}
    return display.feedback(Item.from_json(json.loads(data)), layout, choice, accepted, furigana)
