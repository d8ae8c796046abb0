"""The link that creates the first admin. It works only while there is none."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from quizgen.accounts.models import User


def token() -> str | None:
    if User.objects.filter(role=User.Role.ADMIN).exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def path() -> str | None:
    found = token()
    return reverse("accounts:first_admin", args=[found]) if found else None
