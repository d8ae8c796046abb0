"""Hands a teacher's slow work to a worker, so that it holds no web process."""

import hashlib
import json
from functools import partial
from typing import Any

from django.db import transaction
from django.http import QueryDict
from django.urls import reverse

from common.errors import UserError
from common.progress import Function
from jobs import service
from jobs.models import Job, Status
from quizgen.accounts.models import User
from quizgen.accounts.roles import SignedInRequest

MOST_AT_ONCE = 2
# They belong to one showing of a form.
_NOT_KEPT = ("csrfmiddlewaretoken", "submission", "page_user")


@transaction.atomic
def start(
    request: SignedInRequest, work: Function, title: str, label: str, given: dict[str, Any], wish: object
) -> str:
    """Returns the address of the page that waits for `work(progress, teacher=…, given=…, page=…)`.

    An admin sees the `title`. The `label`, like all else that the teacher gave, is for the teacher alone.
    The same form with the same `wish`, as after Back, leads to the job that is already under way.
    """
    teacher = User.objects.select_for_update().get(pk=request.user.pk)
    typed = {name: values for name, values in request.POST.lists() if name not in _NOT_KEPT}
    digest = hashlib.sha256(json.dumps(wish).encode()).hexdigest()
    # As text, because PostgreSQL's JSON refuses some characters that a file may hold.
    text = partial(json.dumps, ensure_ascii=False)
    page = text({"path": request.path, "label": label, "typed": typed, "wish": digest})
    under_way = Job.objects.filter(owner=teacher, cancel_requested=False).active()
    for job in under_way:
        if job.params["page"] == page:
            return reverse("questions:waiting", args=[job.pk])
    if len(under_way) >= MOST_AT_ONCE:
        raise UserError(
            "You have %(count)s jobs under way. Let one finish, or cancel it, and then send this again.",
            count=MOST_AT_ONCE,
        )
    job = service.start(
        work, title, large=False, owner=teacher.pk, teacher=teacher.pk, given=text(given), page=page
    )
    return reverse("questions:waiting", args=[job.pk])


class Started:
    """A teacher's job, as their pages see it."""

    def __init__(self, job: Job) -> None:
        page = json.loads(job.params["page"])
        self.job, self.label = job, page["label"]
        self.path: str = page["path"]
        self.form_url = f"{self.path}?job={job.pk}"
        self.result: dict[str, Any] = job.result or {}
        self.typed = QueryDict(mutable=True)
        for name, values in page["typed"].items():
            self.typed.setlist(name, values)

    @property
    def came_to_nothing(self) -> bool:
        return self.job.status == Status.DONE and self.result.keys().isdisjoint(("batch", "skipped"))

    @property
    def given(self) -> dict[str, Any]:
        return json.loads(self.job.params["given"])

    @classmethod
    def behind(cls, request: SignedInRequest) -> "Started | None":
        """The job from which the teacher has come back to its form."""
        pk = request.GET.get("job", "")
        if request.method != "GET" or not pk.isdecimal():
            return None
        job = Job.objects.filter(owner=request.user, pk=pk[:18]).first()
        return started if job and (started := cls(job)).path == request.path else None

    @classmethod
    def unseen(cls, teacher: User) -> list["Started"]:
        """Those that are under way, or ended after the teacher had left their page."""
        return list(map(cls, Job.objects.filter(owner=teacher, seen=False)[:5]))
