import shutil

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from common import disk
from common.errors import Outage
from common.messages import translated
from jobs import broker, service
from jobs.models import ACTIVE, Job, Shard, Status, Worker


def overview(request: HttpRequest) -> HttpResponse:
    service.recover()
    active = list(Job.objects.active().select_related("owner").order_by("-status", "pk"))
    running = Shard.objects.filter(status=Status.RUNNING)
    shards = dict(running.values_list("worker").annotate(Count("pk")))
    workers = [
        (
            worker,
            sum(job.status == Status.RUNNING and job.worker == worker.name for job in active),
            shards.get(worker.name, 0),
        )
        for worker in Worker.objects.alive().order_by("started")
    ]
    context = {
        "active": active,
        "page": Paginator(Job.objects.exclude(status__in=ACTIVE).select_related("owner"), 25).get_page(
            request.GET.get("page")
        ),
        "workers": workers,
        "broker": _("built in") if broker.is_embedded() else broker.address(),
        "trouble": _trouble(),
    }
    return render(request, "jobs/list.html", context)


def _trouble() -> str:
    try:
        broker.check()
    except Outage as error:
        return translated(error)
    if not Worker.objects.alive().exists():
        return _(
            "No worker is running, so jobs wait."
            " Start the server without --no-worker, or run the “worker” command."
        )
    return ""


def disk_use(request: HttpRequest) -> HttpResponse:
    labels = {
        "corpora": _("Corpora"),
        "models": _("Models"),
        "import": _("Import folder"),
        "work": _("Unfinished work"),
        "uploads": _("Unfinished work"),
        "cache": _("Dictionaries"),
        "dictionary": _("Dictionaries"),
        "backups": _("Backups"),
        "logs": _("Logs"),
        "quizgen": _("Database"),
    }
    sizes: dict[str, int] = {}
    for path in settings.DATA_DIR.iterdir():
        label = labels.get(path.name.partition(".")[0], _("Other"))
        sizes[label] = sizes.get(label, 0) + disk.size(path)
    context = {
        "sizes": sorted(sizes.items(), key=lambda entry: -entry[1]),
        "used": sum(sizes.values()),
        "disk": shutil.disk_usage(settings.DATA_DIR),
        "folder": settings.DATA_DIR,
    }
    return render(request, "jobs/_disk.html", context)


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    service.recover()
    job = get_object_or_404(Job, pk=pk)
    if "HX-Request" in request.headers and not job.is_active:
        return HttpResponseClientRefresh()
    obstacle = service.obstacle_to_retry(job) if job.can_retry else None
    context = {
        "job": job,
        "obstacle": obstacle and translated(obstacle),
        "trouble": _trouble() if job.status == Status.QUEUED else "",
        "kept": disk.size(job.workdir) if job.status == Status.FAILED else 0,
    }
    return render(request, "jobs/detail.html", context)


def progress(request: HttpRequest) -> HttpResponse:
    """A fragment for a page that waits for these jobs. The page is loaded again when one of them ends."""
    service.recover()
    wanted = [text for text in request.GET.getlist("job") if text.isdecimal() and len(text) < 15]
    jobs = list(Job.objects.filter(pk__in=wanted))
    for job in jobs:
        if job.status == Status.FAILED:
            messages.error(request, f"{job.title}: {job.error}")
    if sum(job.is_active for job in jobs) < len(wanted):
        return HttpResponseClientRefresh()
    return render(request, "jobs/_under_way.html", {"jobs": jobs})


def log(request: HttpRequest, pk: int) -> FileResponse:
    file = get_object_or_404(Job, pk=pk).log_file
    if not file.exists():
        raise Http404
    return FileResponse(file.open("rb"), content_type="text/plain; charset=utf-8")


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    job.cancel()
    return redirect(job)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    service.retry(job)
    return redirect(job)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    if not job.remove():
        return redirect(job)
    messages.success(request, _("The job was removed from the list. Whatever it finished is still there."))
    return redirect("jobs:list")
