"""Who may reach what. Every view needs a login unless it is marked `login_not_required`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from quizgen.accounts.models import User

View = Callable[..., HttpResponse]

ADMINS = {User.Role.ADMIN}
TEACHERS = {User.Role.ADMIN, User.Role.TEACHER}

# Whole apps are closed here, so that a new view in one of them cannot be left open by mistake.
ROLES_BY_NAMESPACE = {
    "corpora": ADMINS,
    "embeddings": ADMINS,
    "dictionary": ADMINS,
    "jobs": ADMINS,
    "questions": TEACHERS,
}


class SignedInRequest(HttpRequest):
    user: User


class RoleMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *_: Any) -> None:
        for namespace in request.resolver_match.namespaces if request.resolver_match else []:
            roles = ROLES_BY_NAMESPACE.get(namespace)
            if roles and getattr(request.user, "role", None) not in roles:
                raise PermissionDenied


def only(*roles: str) -> Callable[[View], View]:
    """Closes one view, in an app whose pages serve several roles."""

    def close(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if getattr(request.user, "role", None) not in roles:
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return guarded

    return close


admins_only = only(*ADMINS)
teachers_only = only(*TEACHERS)
learners_only = only(User.Role.LEARNER)
