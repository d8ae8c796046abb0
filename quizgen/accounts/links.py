from django.conf import settings
from django.http import HttpRequest


def for_others(request: HttpRequest, path: str) -> str:
    """A link to hand on. The teacher may be at 127.0.0.1, which nobody else can reach."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
