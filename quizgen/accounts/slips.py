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
    return User.objects.create_user(PREFIX + secrets.token_hex(16), name=name)


def issue(learner: User) -> str:
    """The code, which cannot be had again. It ends any earlier one, and the sessions that may come of it."""
    code = "-".join(codes.new_code(GROUP_LENGTH) for _ in range(GROUPS))
    if learner.slip_digest:
        learner.set_unusable_password()
        learner.password_changes += 1
    learner.slip_digest, learner.is_guest = digest(codes.normalised(code)), False
    learner.save(update_fields=["password", "password_changes", "slip_digest", "is_guest"])
    return code


def holder(typed: str) -> User | None:
    return User.objects.filter(slip_digest=digest(codes.normalised(typed)), is_active=True).first()


def looks_like_one(typed: str) -> bool:
    return len(codes.normalised(typed)) > 2 * codes.LENGTH
