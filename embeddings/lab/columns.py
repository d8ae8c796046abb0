"""A report's figures as a table, for the page, the CSV file and the terminal."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from common import rounding
from embeddings.lab.scoring import Figures

COUNT, SHARE, COSINE = "{:,}", "{:.1%}", "{:.3f}"

METHOD_NAMES = {
    "sum": _("Simple sum"),
    "descendants": _("Weighted by descendants"),
    "occurrences": _("Weighted by occurrences"),
    "descendant_occurrences": _("Weighted by descendants’ occurrences"),
    "random_children": _("Control: random children"),
}
PAPERS_TABLE_3 = {"sum": 0.279, "descendants": 0.242, "occurrences": 0.236, "descendant_occurrences": 0.241}


@dataclass(frozen=True)
class Column:
    key: str
    label: Any
    form: str

    def value(self, row: Figures) -> float | None:
        if self.key.startswith("common_"):
            return (row.get("common") or {}).get(self.key.removeprefix("common_"))
        return row.get(self.key)

    def text(self, row: Figures) -> str:
        if (value := self.value(row)) is None:
            return "—"
        return f"{rounding.percent(value, 1)}%" if self.form == SHARE else self.form.format(value)


DECIDING = [
    Column("right_of_all", _("Right of all"), SHARE),
    Column("accuracy", _("Accuracy"), SHARE),
    # xgettext:no-python-format
    Column("accuracy_low", _("95% interval, from"), SHARE),
    # xgettext:no-python-format
    Column("accuracy_high", _("95% interval, to"), SHARE),
    Column("coverage", _("Coverage"), SHARE),
    Column("unscored", _("Unscored"), COUNT),
    Column("margin", _("Margin"), COSINE),
    Column("random_cosine", _("Random pairs"), COSINE),
]
PAIRS = [Column("spearman", _("Spearman"), COSINE), Column("pairs_scored", _("Pairs scored"), COUNT)]
SIZES = [
    Column("articles", _("Articles"), COUNT),
    Column("tokens", _("Tokens"), COUNT),
    Column("vocabulary", _("Vocabulary"), COUNT),
]
COSINES = [
    Column("key_mean", _("Key: mean"), COSINE),
    Column("key_max", _("Key: max."), COSINE),
    Column("key_min", _("Key: min."), COSINE),
    Column("nearest_mean", _("Nearest: mean"), COSINE),
    Column("nearest_sd", _("Nearest: SD"), COSINE),
    Column("middle_mean", _("Middle: mean"), COSINE),
    Column("middle_sd", _("Middle: SD"), COSINE),
    Column("farthest_mean", _("Farthest: mean"), COSINE),
    Column("farthest_sd", _("Farthest: SD"), COSINE),
]
COMMON = [
    Column(f"common_{column.key}", column.label, column.form)
    for column in (*DECIDING[1:4], DECIDING[6], *COSINES)
]
COUNTS = [Column(key, key, COUNT) for key in ("questions", "scored", "right", "estimated", "pairs")]
EVERYTHING = [*SIZES, *COUNTS, *DECIDING, *COSINES, *PAIRS, *COMMON]


def method_rows(figures: Figures) -> list[Figures]:
    return [
        {
            "method": method,
            "label": label,
            "cosine": figures["methods"][method],
            "paper": PAPERS_TABLE_3.get(method),
            "median_rank": figures["median_rank"][method],
            "in_top_10": figures["in_top_10"][method],
        }
        for method, label in METHOD_NAMES.items()
    ]


METHODS = [
    Column("cosine", _("Mean cosine"), COSINE),
    Column("paper", _("In the paper (EDR)"), COSINE),
    Column("median_rank", _("Parent’s median rank"), "{:,.0f}"),
    Column("in_top_10", _("Parent in the top 10"), SHARE),
]
