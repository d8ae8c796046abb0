"""A page can outlast its log-in. What it sends then is refused in a way that lets it be sent again."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh


class EndedLoginMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        by_htmx = "HX-Request" in request.headers
        drawn_for = request.headers.get("X-Page-User") or request.POST.get("page_user")
        if not by_htmx and not drawn_for:
            return None
        if request.user.is_authenticated:
            ended = bool(drawn_for) and drawn_for != str(request.user.pk)
        else:
            ended = getattr(view, "login_required", True)
        if not ended:
            return None
        if "X-Polling" in request.headers:
            # A page that only watches has nothing to lose, and its reload leads to the log-in and back.
            return HttpResponseClientRefresh()
        return HttpResponse(status=401) if by_htmx else render(request, "login_ended.html", status=403)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Back would otherwise show a fragment, or old figures, in place of the page at the same address.
        if "HX-Request" in request.headers:
            add_never_cache_headers(response)
        return response
