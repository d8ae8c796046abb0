from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from embeddings.lab import explorer
from embeddings.models import VectorModel
from embeddings.normal_forms import MAX_WORD_LENGTH
from embeddings.phrases import PhraseReader
from lexicon.dictionary import store


def explore(request: HttpRequest) -> HttpResponse:
    """Every model is a choice, and so are the raw vectors of a refined one."""
    choices = [
        {"value": f"{model.pk}-raw" if raw else str(model.pk), "model": model, "raw": raw}
        for raw in (False, True)
        for model in VectorModel.objects.all()
        if not raw or model.recipe.get("steps")
    ]
    by_value = {choice["value"]: choice for choice in choices}
    word = request.GET.get("word", "").strip()[:MAX_WORD_LENGTH]
    sides = [
        {"field": field, **by_value.get(request.GET.get(field, ""), usual)}
        for field, usual in zip(("first", "second"), choices * 2, strict=False)
    ]
    found = [_points(side["model"], side["raw"], word) if word else [] for side in sides]  # type: ignore[arg-type]
    context = {
        "word": word,
        "choices": choices,
        "sides": [side | {"points": points} for side, points in zip(sides, found, strict=True)],
        "shared": set.intersection(
            *({point.normal_form for point in points[1:]} for points in found or [[]])
        ),
        "box": f"0 0 {explorer.WIDTH} {explorer.HEIGHT}",
    }
    return render(request, "embeddings/explorer.html", context)


def _points(model: VectorModel, raw: bool, word: str) -> list[explorer.Point]:
    vectors = model.vectors().raw if raw else model.vectors()
    return explorer.neighbourhood(
        PhraseReader(vectors, store.load(settings.CACHE_DIR, settings.DATA_DIR)), word
    )
