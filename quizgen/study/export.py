"""Everything held about one learner."""

from typing import Any

from django.db.models import Prefetch

from quizgen.accounts.models import User
from quizgen.classroom import personal_data
from quizgen.classroom.attempts import secrecy
from quizgen.classroom.models import Answer, Attempt, moment
from quizgen.study import misses
from quizgen.study.models import Plan


def of(learner: User) -> dict[str, Any]:
    """Holds back what the learner may not see yet, so that an export is no way round an exam's rules."""
    own = Attempt.objects.filter(learner=learner)
    answers = Prefetch(
        "answers", Answer.objects.select_related("question__version").prefetch_related("late", "choices")
    )
    attempts = own.scored().select_related("quiz").prefetch_related(answers).order_by("pk")
    keys = secrecy.Keys(learner)
    misses.collect(learner, keys)
    return {
        "name": learner.name,
        "username": learner.chosen_username or None,
        "joined": learner.date_joined,
        "last_login": learner.last_login,
        "renamed": learner.renamed_at,
        "erasure_asked": learner.erasure_asked_at,
        "classes": list(learner.classrooms.values_list("name", flat=True)),
        **personal_data.school_records(learner),
        "extra_time": [
            {"quiz": title, "minutes": minutes}
            for title, minutes in learner.extra_times.values_list("quiz__title", "minutes")
        ],
        "attempts": [_attempt(attempt, keys) for attempt in attempts],
        **_study(learner, keys),
    }


def _study(learner: User, keys: secrecy.Keys) -> dict[str, Any]:
    """Without the questions and the options, which could be the key of an exam on the same word."""
    plan = Plan.objects.filter(learner=learner).first()
    return {
        "study_plan": plan and {"source": str(plan), "goal": plan.goal, "furigana": plan.furigana},
        "daily_review": [
            {
                "word": card.word,
                "entry": card.entry or None,
                "sense": card.sense or None,
                "reviews": card.reviews,
                "schedule": card.memory,
                "due": card.due_at,
            }
            for card in learner.cards.select_related("miss__attempt").order_by("due_at", "pk")
            # Having the card tells that the answer was wrong.
            if card.reviews or not card.miss or misses.is_shown(card.miss, keys)
        ],
        "daily_review_answers": [
            {"word": turn.word, "kind": turn.kind, "right": turn.is_right, "received": turn.received_at}
            for turn in learner.turns.exclude(day=None)
        ],
        "placements": [
            {
                "finished": sat.finished_at,
                "levels": sat.levels,
                "vocabulary": sat.vocabulary,
                # A word would be its question's key. While it runs, the rest would be feedback.
                "answers": [
                    {"level": turn.level, "right": turn.is_right, "received": turn.received_at}
                    for turn in sat.turns.all()
                    if sat.finished_at
                ],
            }
            for sat in learner.placements.prefetch_related("turns")
        ],
        "study_reports": [
            {"word": report.item.target, "note": report.note, "sent": report.created_at}
            for report in learner.study_reports.order_by("pk")
        ],
    }


def _attempt(attempt: Attempt, keys: secrecy.Keys) -> dict[str, Any]:
    return {
        "quiz": attempt.quiz.title,
        "number": attempt.number,
        "name": attempt.name,
        "started": attempt.started_at,
        "finished": None if attempt.is_running else attempt.ends_at,
        "score": attempt.score if keys.shows_score(attempt) else None,
        "out_of": attempt.out_of,
        "answers": [_answer(answer, keys) for answer in attempt.answers.all()],
    }


def _answer(answer: Answer, keys: secrecy.Keys) -> dict[str, Any]:
    item, choice, shown = answer.question.item, answer.choice, keys.shows_choice(answer)
    return {
        "question": item.stem.text,
        "chosen": item.options[choice].text if shown and choice is not None else None,
        "given": None if choice is None else moment(answer.given_at),
        "choices": [
            {"chosen": item.options[made.option].text if shown else None, "received": made.received_at}
            for made in answer.choices.all()
        ],
        "right": answer.is_right if keys.shows_key(answer) else None,
        "report": answer.report if shown and answer.reported else None,
        "late": [
            {
                "chosen": item.options[late.choice].text if shown else None,
                "given": late.given,
                "received": late.received_at,
                "status": late.status,
            }
            for late in answer.late.all()
        ],
    }
