from urllib.parse import urlsplit

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def qr_code(link: str) -> SafeString:
    # The link becomes a path of squares, so none of its text reaches the markup.
    return mark_safe(segno.make_qr(link, error="m").svg_inline(omitsize=True, border=4, light="#fff"))


@register.filter
def host(link: str) -> str:
    return urlsplit(link).netloc


@register.filter
def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")
