from django import template

from common import rounding

register = template.Library()


@register.filter
def percent(share: float | None) -> str:
    return "—" if share is None else f"{rounding.percent(share, 1)}%"


@register.filter
def extent(share: float | None) -> str:
    """A share as an SVG length."""
    return f"{max(share or 0, 0):.1%}"


@register.filter
def gigabytes(size: int) -> str:
    return f"{size / 1e9:.1f} GB"
