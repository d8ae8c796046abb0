"""A model's field: its words on the "Make questions" page, and its yield on the model's own."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from common.errors import UserError
from embeddings.models import VectorModel
from quizgen.accounts.roles import SignedInRequest
from quizgen.questions import field_source, labels, making
from quizgen.questions.orders import MAX_COUNT, OrderForm


def words(request: SignedInRequest) -> HttpResponse:
    form = OrderForm(request.GET, teacher=request.user)
    form.is_valid()
    context: dict[str, Any] = {"ticked": request.GET.getlist("field_words")}
    with suppress(UserError):
        rows = form.field_rows()
        context |= {"rows": rows[:MAX_COUNT], "total": len(rows)}
    return render(request, "questions/_field_words.html", context)


def yields(request: SignedInRequest, pk: int) -> HttpResponse:
    models = VectorModel.objects.all() if request.user.is_admin else VectorModel.objects.for_teachers()
    model = get_object_or_404(models, pk=pk)
    found = field_source.yields(making.maker_for(model)) if model.has_field else {}
    context = {
        "yields": [(labels.KINDS[kind], count) for kind, count in found.items()],
        "sample": field_source.YIELD_SAMPLE,
    }
    return render(request, "questions/_field_yield.html", context)
