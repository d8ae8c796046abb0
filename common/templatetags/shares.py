from django import template

from common import rounding

register = template.Library()


@register.simple_tag
def share(part: float, whole: float = 1) -> str:
    return f"{rounding.percent(part / whole) if whole else 0}%"
