"""Clear refusals: of requests that no page sends, and of those that a full disk cannot take."""

from typing import Any

from django.core.exceptions import BadRequest
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from common import disk

MAX_REQUEST_BYTES = 32 * 2**20


class LimitsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        disk.tend_reserve()
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size > MAX_REQUEST_BYTES and not getattr(request.user, "is_admin", False):
            return render(request, "413.html", {"limit": MAX_REQUEST_BYTES}, status=413)
        return None

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        # PostgreSQL can neither store nor search for this character.
        fields = [*request.GET.lists(), *request.POST.lists()]
        if any("\0" in text for text in [request.path, *(text for _, texts in fields for text in texts)]):
            raise BadRequest("The request holds a NUL character.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return render(request, "507.html", status=507) if drew_on_reserve(error) else None


def drew_on_reserve(error: Exception) -> bool:
    """If a full disk caused the error, makes room for another try."""
    full = isinstance(error, OSError | OperationalError) and disk.is_full(error)
    if full:
        disk.release_reserve()
    return full
