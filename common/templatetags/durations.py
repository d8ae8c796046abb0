from datetime import timedelta

from django import template
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def duration(seconds: float | timedelta) -> str:
    whole = round(seconds.total_seconds() if isinstance(seconds, timedelta) else seconds)
    if whole < 90:
        return _("%(seconds)s s") % {"seconds": max(1, whole)}
    hours, minutes = divmod(round(whole / 60), 60)
    if not hours:
        return _("%(minutes)s min") % {"minutes": minutes}
    return _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes}
