"""A ticket shows that a session was given an attempt's page, with no query for the session or its user."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from quizgen.accounts.roles import SignedInRequest
from quizgen.classroom.models import Attempt


def outbox(request: SignedInRequest, attempt: Attempt) -> dict[str, str]:
    """Where a page keeps the attempt's answers, and what it needs to send them."""
    return {
        "name": f"{attempt.pk}-{int(attempt.started_at.timestamp())}",
        "url": reverse("classroom:save_answer", args=[attempt.pk]),
        "ticket": _ticket(request, attempt.pk, str(request.user.password_changes)),
    }


def password_changes(request: HttpRequest, attempt_id: int) -> int | None:
    """The learner's count when the request's ticket was issued, or None if it has no true ticket."""
    shown = request.META.get("HTTP_X_TICKET", "")
    count = shown.partition("_")[0]
    return int(count) if constant_time_compare(shown, _ticket(request, attempt_id, count)) else None


def _ticket(request: HttpRequest, attempt_id: int, count: str) -> str:
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    signature = salted_hmac("attempt ticket", f"{attempt_id} {count} {session}", algorithm="sha256")
    return f"{count}_{signature.hexdigest()}"
