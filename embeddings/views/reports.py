"""A report as tables, charts and CSV."""

import csv
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from embeddings.lab import columns
from embeddings.lab.columns import Column
from embeddings.lab.scoring import Figures
from embeddings.models import Report

MARKS = ("random_cosine", "farthest_mean", "middle_mean", "nearest_mean", "key_mean")


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    figures = report.figures
    context: dict[str, Any] = {"report": report, "figures": figures}
    if report.kind == Report.Kind.CONCEPTS:
        rows = columns.method_rows(figures)
        context |= {"methods": _table(rows, "label", columns.METHODS), "bars": rows}
        return render(request, "embeddings/concept_report.html", context)

    rows = _sorted(figures["models"], request.GET.get("sort", ""))
    deciding = columns.DECIDING + (columns.PAIRS if figures["pairs_name"] else [])
    lowest = min([0, *(row[mark] for row in rows for mark in MARKS if row[mark] is not None)])
    context |= {
        "sort": request.GET.get("sort", ""),
        "rows": [row | {"marks": _marks(row, lowest)} for row in rows],
        "lowest": lowest,
        "best": next(row for row in rows if row["model"] == figures["best"]),
        "deciding": _table(rows, "model", deciding),
        "papers": _table(rows, "model", columns.SIZES + columns.COSINES),
        "common": _table([row for row in rows if row["common"]], "model", columns.COMMON),
        "outside": [row["model"] for row in rows if not row["common"]],
    }
    return render(request, "embeddings/report.html", context)


def _sorted(rows: list[Figures], order: str) -> list[Figures]:
    """`order` is a column's key, after a minus sign for the largest first. Empty cells come last."""
    key, sign = order.removeprefix("-"), -1 if order.startswith("-") else 1
    if key == "model":
        return sorted(rows, key=lambda row: row["model"], reverse=sign < 0)
    if column := next((column for column in columns.EVERYTHING if column.key == key), None):
        return sorted(rows, key=lambda row: (column.value(row) is None, sign * (column.value(row) or 0)))
    return rows


def _table(rows: Sequence[Figures], heading: str, shown: Sequence[Column]) -> dict[str, Any]:
    return {
        "columns": shown,
        "rows": [(row[heading], [column.text(row) for column in shown]) for row in rows],
    }


def _marks(row: Figures, lowest: float) -> list[tuple[str, float]]:
    return [(mark, (row[mark] - lowest) / (1 - lowest)) for mark in MARKS if row[mark] is not None]


def export(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    table: list[list[Any]]
    if report.kind == Report.Kind.CONCEPTS:
        keys = ["method", *(column.key for column in columns.METHODS)]
        table = [[*keys], *([row[key] for key in keys] for row in columns.method_rows(report.figures))]
    else:
        duels = {duel["model"]: [duel["verdict"], duel["p"]] for duel in report.figures.get("duels", [])}
        table = [["model", *(column.key for column in columns.EVERYTHING), "against_random", "p"]]
        for row in report.figures["models"]:
            # A spreadsheet would run a name such as =1+1.
            name = "'" * row["model"].startswith(("=", "+", "-", "@")) + row["model"]
            values = [column.value(row) for column in columns.EVERYTHING]
            table.append([name, *values, *duels.get(row["model"], ["", ""])])
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="report-{report.pk}.csv"'
    csv.writer(response).writerows([round(v, 5) if isinstance(v, float) else v for v in row] for row in table)
    return response


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Report, pk=pk).delete()
    return redirect("embeddings:lab")
