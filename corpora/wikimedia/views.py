from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common import disk
from common.progress import path_of
from corpora import outlines
from corpora.forms import CategoriesForm
from corpora.wikimedia import service
from corpora.wikimedia.forms import CategoryForm, ContactForm, DumpForm
from jobs.models import Job
from jobs.service import start


def usual_contact() -> str:
    latest = Job.objects.filter(params__has_key="contact").first()
    return settings.CONTACT or (latest.params["contact"] if latest else "")


def wikipedia(request: HttpRequest) -> HttpResponse:
    ours = Job.objects.filter(work__startswith=service.__name__)
    contact = usual_contact()
    sent = request.POST.get("source")
    dump = DumpForm(
        request.POST if sent == "dump" else None,
        prefix="dump",
        label_suffix="",
        initial={"name": request.GET.get("name", "jawiki"), "contact": contact},
    )
    topic = CategoryForm(
        request.POST if sent == "topic" else None,
        prefix="topic",
        label_suffix="",
        initial={"contact": contact},
    )
    only = CategoriesForm(
        request.POST if sent == "dump" else None, label_suffix="", initial=CategoriesForm.typed(request.GET)
    )
    if "tree" in request.POST and (asker := ContactForm(request.POST, prefix="dump")).is_valid():
        back = {"name": request.POST.get("dump-name", ""), **CategoriesForm.typed(request.POST)}
        return redirect(
            start(service.download_tree, _("Read the category tree"), back=back, **asker.cleaned_data)
        )
    under_way = ours.active().filter(work=path_of(service.download_dump)).first()
    if under_way and sent == "dump":
        return redirect(under_way)
    if dump.is_valid() and only.is_valid():
        title = _("Download Japanese Wikipedia")
        return redirect(start(service.download_dump, title, **dump.cleaned_data, **only.limit()))
    if topic.is_valid():
        title = _("Fetch %(category)s from Wikipedia") % topic.cleaned_data
        return redirect(start(service.fetch_category, title, **topic.cleaned_data))
    context = {
        "dump": dump,
        "topic": topic,
        "under_way": under_way,
        "free": disk.free(),
        "only": only,
        "outline": outlines.latest(),
    }
    return render(request, "wikimedia/wikipedia.html", context)
