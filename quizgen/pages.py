"""Pages that belong to the site as a whole."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from common import disk
from common.errors import Outage
from jobs import broker
from jobs.models import Worker


@login_not_required
def notices(request: HttpRequest) -> HttpResponse:
    from markdown_it import MarkdownIt

    _heading, _, text = (settings.RESOURCE_DIR / "docs" / "notices.md").read_text("utf-8").partition("\n")
    return render(request, "notices.html", {"notices": MarkdownIt().render(text)})


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Classes go on without a broker or a worker, so only a database that cannot save is a 503."""
    try:
        workers = Worker.objects.alive().count()
    except Error:
        return JsonResponse({"status": "down", "database": False}, status=503)
    try:
        broker.check()
        reachable = True
    except Outage:
        reachable = False
    found: dict[str, object] = {"database": True, "broker": reachable, "workers": workers}
    if shortage := disk.shortage():
        found["disk"] = shortage
    if shortage == "full" and connection.vendor == "sqlite":
        return JsonResponse({"status": "down", **found}, status=503)
    return JsonResponse({"status": "ok" if reachable and workers and not shortage else "degraded", **found})
