"""What the page of a running attempt holds, which a whole school asks for at once."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from quizgen.accounts.models import User
from quizgen.classroom import arrangement
from quizgen.classroom.attempts import display, saving, secrecy, sql
from quizgen.classroom.models import Attempt, Quiz

_PLACES = """
    SELECT classroom_answer.layout, choice, asked.section, CAST(version.data AS TEXT)
    FROM classroom_answer JOIN classroom_quizquestion asked ON asked.id = classroom_answer.question_id
    JOIN questions_questionversion version ON version.id = asked.version_id
    WHERE attempt_id = %(attempt)s ORDER BY position
"""


def page(learner: User, attempt: Attempt) -> dict[str, Any]:
    places = sql.rows(_PLACES, attempt=attempt.pk)
    items = [display.item_of(stored, "") for *_, stored in places]
    headings = arrangement.headings(attempt.quiz, (section for _, _, section, _ in places), items)
    furigana = attempt.quiz.furigana == Quiz.Furigana.ON
    cards = [
        (str(number), heading, _question(stored, layout, furigana))
        for number, (heading, (layout, *_, stored)) in enumerate(zip(headings, places, strict=True), 1)
    ]
    is_untouched = all(choice is None for _, choice, *_ in places)
    answers = [{"pick": None}] * len(places) if is_untouched else _progress(learner, attempt)
    return {"cards": cards, "total": str(len(cards)), "state": _state(attempt, answers)}


@lru_cache(maxsize=5000)
def _question(stored: str, layout: str, furigana: bool) -> SafeString:
    face = display.asked(display.item_of(stored, ""), furigana).arranged(layout)
    return render_to_string("classroom/_asked.html", {"face": face})


def state(learner: User, attempt: Attempt) -> dict[str, Any]:
    return _state(attempt, _progress(learner, attempt) if attempt.is_running else [])


def _progress(learner: User, attempt: Attempt) -> list[dict[str, Any]]:
    keys = secrecy.Keys(learner, [attempt.quiz])
    return [display.progress(answer, keys) for answer in attempt.answers.select_related("question__version")]


def _state(attempt: Attempt, answers: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "running": attempt.is_running,
        "deadline": attempt.ends_at and int(attempt.ends_at.timestamp() * 1000),
        "answers": answers,
        "now": saving.clock(),
    }
