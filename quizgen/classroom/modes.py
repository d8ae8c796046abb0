"""How each mode delivers a quiz. Other modules ask the quiz's mode, and never test its name."""

import random
from typing import TypeVar

T = TypeVar("T")

# The order of options hides the key, so it must not be predictable.
_random = random.SystemRandom()


class Mode:
    """Whatever a mode does not say, it does in the way that gives least away."""

    answers_may_change = False
    explains_each_answer = False
    # The keys are secret, in other quizzes too, and it matters who sat it and how often.
    is_assessed = True
    default_attempts: int | None = 1

    def in_order(self, things: list[T], shuffled: bool) -> list[T]:
        """What comes next: an attempt's questions, or a question's options."""
        return _random.sample(things, len(things)) if shuffled else things

    def replaces(self, standing_since: int | None, given_at: int) -> bool:
        """Whether a choice replaces one given at `standing_since`, which is None if there is none."""
        return standing_since is None or (self.answers_may_change and standing_since <= given_at)

    def shows_key_at_once(self, choice: int | None) -> bool:
        """Before the attempt is marked. `secrecy` may still hold the key back for an exam's sake."""
        return self.explains_each_answer and choice is not None


class Practice(Mode):
    explains_each_answer = True
    is_assessed = False
    default_attempts = None


class Exam(Mode):
    answers_may_change = True


MODES: dict[str, Mode] = {"practice": Practice(), "exam": Exam()}
ASSESSED = [name for name, mode in MODES.items() if mode.is_assessed]
