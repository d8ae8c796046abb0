"""The admin's page of questions that learners reported in study."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizgen.accounts.roles import SignedInRequest, admins_only
from quizgen.study.models import ProblemReport, Withdrawal
from quizgen.study.views.turns import posted_number

PER_PAGE = 20


@admins_only
def reports(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        _settle(request)
        return redirect("study:reports")
    waiting = ProblemReport.objects.filter(settled=False)
    families = (
        waiting.values("family").annotate(count=Count("pk"), last=Max("pk")).order_by("-count", "-last")
    )
    page = Paginator(families, PER_PAGE).get_page(request.GET.get("page"))
    groups: dict[int, list[ProblemReport]] = {row["family"]: [] for row in page}
    for report in waiting.filter(family__in=groups).select_related("learner").order_by("pk"):
        groups[report.family].append(report)
    context = {"page": page, "groups": list(groups.values()), "withdrawn": Withdrawal.objects.order_by("-pk")}
    return render(request, "study/reports.html", context)


@transaction.atomic
def _settle(request: SignedInRequest) -> None:
    withdrawn = posted_number(request, "withdraw")
    if report := ProblemReport.objects.filter(pk=withdrawn or posted_number(request, "keep") or 0).first():
        if withdrawn:
            Withdrawal.objects.get_or_create({"data": report.data}, family=report.family)
        ProblemReport.objects.filter(family=report.family).update(settled=True)
        said = _("The question is withdrawn for everyone.") if withdrawn else _("The question stays in use.")
        messages.success(request, said)
    elif Withdrawal.objects.filter(pk=posted_number(request, "restore") or 0).delete()[0]:
        messages.success(request, _("The question is in use again."))
