"""Log-in slips: a code on paper in place of a username and a password."""

import secrets

from quizgen.accounts import codes
from quizgen.accounts.models import User, digest

# 79 bits: too many to guess at the site, or to find from a digest.
GROUPS = 4
GROUP_LENGTH = 4
PREFIX = "roster:"


def new_learner(name: str) -> User:
    """An account that nobody can enter until it has a slip."""
    return User.objects.create_user(_new_username(), name=name)


def issue(learner: User) -> str:
    """The code, which cannot be had again. It is then the only way in."""
    code = "-".join(codes.new_code(GROUP_LENGTH) for _ in range(GROUPS))
    _replace(learner, digest(codes.normalised(code)))
    return code


def cancel(learner: User) -> None:
    _replace(learner, "")


def _replace(learner: User, slip_digest: str) -> None:
    """Every session ends. A guest's username goes too, since their browser could make it again."""
    if learner.is_guest:
        learner.username = _new_username()
    learner.set_unusable_password()
    learner.password_changes += 1
    learner.slip_digest, learner.is_guest = slip_digest, False
    learner.save(update_fields=["username", "password", "password_changes", "slip_digest", "is_guest"])


def _new_username() -> str:
    return PREFIX + secrets.token_hex(16)


def holder(typed: str) -> User | None:
    return User.objects.filter(slip_digest=digest(codes.normalised(typed)), is_active=True).first()


def looks_like_one(typed: str) -> bool:
    return len(codes.normalised(typed)) > 2 * codes.LENGTH
