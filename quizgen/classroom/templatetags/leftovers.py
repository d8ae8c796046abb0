from collections.abc import Iterable
from typing import Any

from django import template

from quizgen.accounts.roles import SignedInRequest
from quizgen.classroom.attempts import tickets
from quizgen.classroom.models import Attempt

register = template.Library()


@register.inclusion_tag("classroom/_leftovers.html")
def send_leftovers(request: SignedInRequest, attempts: Attempt | Iterable[Attempt]) -> dict[str, Any]:
    """Has the page send any answers to these attempts that are still on the device."""
    listed = [attempts] if isinstance(attempts, Attempt) else attempts
    return {"outboxes": [tickets.outbox(request, attempt) for attempt in listed]}
