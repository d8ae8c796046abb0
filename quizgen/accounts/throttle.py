"""Slows guessing without letting one guesser shut out the classmates who share their address."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from quizgen.accounts.models import Failure, digest

WINDOW = timedelta(minutes=5)
PER_BROWSER = 10
PER_ACCOUNT_AT_ADDRESS = 10
PER_ACCOUNT = 50
CROWDED_ADDRESS = 100
PER_ACCOUNT_AT_CROWDED_ADDRESS = 2
CODES_PER_ADDRESS = 300
SIGN_UPS_PER_ADDRESS = 30
SIGN_UPS = 100

KNOWN_BROWSER_COOKIE = "known_browser"


class Throttled(Exception):
    pass


@dataclass(frozen=True)
class Counter:
    name: str
    limit: int | None = None

    def count(self) -> int:
        return Failure.objects.filter(key=digest(self.name), expires_at__gt=timezone.now()).count()

    def is_over(self) -> bool:
        return self.limit is not None and self.count() > self.limit


@dataclass
class Guess:
    wrong: bool = False


@contextmanager
def guessing(counters: list[Counter]) -> Iterator[Guess]:
    """Raises Throttled in place of the block, or counts the guess if the block calls it wrong."""
    now = timezone.now()
    Failure.objects.filter(expires_at__lte=now).delete()
    # Counted first and forgiven afterwards, so that guesses sent all at once cannot pass the limit together.
    charged = Failure.objects.bulk_create(
        Failure(key=digest(counter.name), expires_at=now + WINDOW) for counter in counters
    )
    guess = Guess()
    try:
        if any(counter.is_over() for counter in counters):
            raise Throttled
        yield guess
    finally:
        if not guess.wrong:
            Failure.objects.filter(pk__in=[failure.pk for failure in charged]).delete()


def browser(request: HttpRequest) -> str:
    """Tells browsers apart before anyone has logged in."""
    get_token(request)
    return request.META["CSRF_COOKIE"]


def login_counters(request: HttpRequest, username: str) -> list[Counter]:
    """An address is never shut out as a whole: many failures from it only leave each account fewer tries."""
    account = username.casefold()
    known = request.get_signed_cookie(KNOWN_BROWSER_COOKIE, default=None, salt=digest(account))
    if known:
        return [Counter(f"login known {known}", PER_BROWSER)]
    address = Counter(f"login address {request.META['REMOTE_ADDR']}")
    tries = PER_ACCOUNT_AT_ADDRESS if address.count() < CROWDED_ADDRESS else PER_ACCOUNT_AT_CROWDED_ADDRESS
    return [
        address,
        Counter(f"{address.name} {account}", tries),
        Counter(f"login account {account}", PER_ACCOUNT),
    ]


def remember_browser(response: HttpResponse, username: str) -> None:
    """Gives this browser a count of its own, so that others' guesses at the account cannot lock it out."""
    response.set_signed_cookie(
        KNOWN_BROWSER_COOKIE,
        secrets.token_urlsafe(12),
        salt=digest(username.casefold()),
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def sign_up_counters(request: HttpRequest) -> list[Counter]:
    return [
        Counter(f"sign-up address {request.META['REMOTE_ADDR']}", SIGN_UPS_PER_ADDRESS),
        Counter("sign-up", SIGN_UPS),
    ]


def code_counters(request: HttpRequest) -> list[Counter]:
    """Only typed codes are counted. Links and QR codes are too long to guess, and always work."""
    return [
        Counter(f"code browser {browser(request)}", PER_BROWSER),
        Counter(f"code address {request.META['REMOTE_ADDR']}", CODES_PER_ADDRESS),
    ]
