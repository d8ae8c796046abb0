"""How each mode delivers a quiz. Other modules ask for these rules, not for a mode's name."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    answers_may_change: bool
    explains_each_answer: bool
    # The keys are secret, in other quizzes too, and it matters who sat it and how often.
    is_assessed: bool
    default_attempts: int | None


RULES = {
    "practice": Rules(
        answers_may_change=False, explains_each_answer=True, is_assessed=False, default_attempts=None
    ),
    "exam": Rules(answers_may_change=True, explains_each_answer=False, is_assessed=True, default_attempts=1),
}


def where(holds: Callable[[Rules], bool]) -> list[str]:
    return [mode for mode, rules in RULES.items() if holds(rules)]


def sql_list(modes: list[str]) -> str:
    return ", ".join(f"'{mode}'" for mode in modes)


ASSESSED = where(lambda rules: rules.is_assessed)
