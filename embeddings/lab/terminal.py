"""A report as plain text."""

import unicodedata
from collections.abc import Sequence

from embeddings.lab import columns
from embeddings.lab.columns import Column
from embeddings.lab.scoring import Figures


def comparison(figures: Figures) -> str:
    rows = figures["models"]
    deciding = columns.DECIDING + (columns.PAIRS if figures["pairs_name"] else [])
    parts = [
        f"{rows[0]['questions']:,} questions" + (f", {rows[0]['pairs']:,} pairs" if rows[0]["pairs"] else ""),
        _table(rows, "model", deciding),
        _table(rows, "model", columns.SIZES + columns.COSINES),
    ]
    if len(rows) > 1:
        parts += [
            f"On the {figures['common_items']} common items:",
            _table(rows, "model", columns.COMMON[:5]),
        ]
        parts += [
            "\n".join(
                f"{duel['model']}: {duel['right'][0]} right against {duel['right'][1]} for a random sample "
                f"of its size ({duel['verdict']}, p = {duel['p']:.3f})"
                for duel in figures.get("duels", [])
            )
        ]
        if too_small := figures.get("too_small"):
            parts.append(f"Too small to train on: {', '.join(too_small)}")
        level = ", ".join(figures["level_with_best"])
        lead = f"The difference from {level} is noise." if level else "Its lead is more than noise."
        parts.append(f"{figures['best']} has the most right answers. {lead}")
    return "\n\n".join(filter(None, parts))


def concepts(figures: Figures) -> str:
    table = _table(columns.method_rows(figures), "label", columns.METHODS)
    return f"{figures['parents']:,} parents among {figures['concepts']:,} concepts\n\n{table}"


def _table(rows: Sequence[Figures], heading: str, shown: Sequence[Column]) -> str:
    cells = [["", *(str(column.label) for column in shown)]]
    cells += [[str(row[heading]), *(column.text(row) for column in shown)] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for name, *values in cells:
        padded = (value.rjust(width) for value, width in zip(values, widths[1:], strict=True))
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *padded]))
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
