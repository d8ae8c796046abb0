"""Pages that belong to the site as a whole."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from jobs import broker
from jobs.errors import Outage
from jobs.models import Worker


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Classes go on without a broker or a worker, so only the database decides the status code."""
    try:
        workers = Worker.objects.alive().count()
    except Error:
        return JsonResponse({"status": "down", "database": False}, status=503)
    try:
        broker.check()
        reachable = True
    except Outage:
        reachable = False
    status = "ok" if reachable and workers else "degraded"
    return JsonResponse({"status": status, "database": True, "broker": reachable, "workers": workers})
