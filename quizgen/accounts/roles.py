"""Who may reach what. Every view needs a login unless it is marked `login_not_required`."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from quizgen.accounts.models import User

ADMINS = {User.Role.ADMIN}
TEACHERS = {User.Role.ADMIN, User.Role.TEACHER}

# Whole apps are closed here, so that a new view in one of them cannot be left open by mistake.
ROLES_BY_NAMESPACE = {"corpora": ADMINS, "embeddings": ADMINS, "jobs": ADMINS, "questions": TEACHERS}


class SignedInRequest(HttpRequest):
    user: User


class RoleMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., HttpResponse], *_: Any) -> None:
        for namespace in request.resolver_match.namespaces if request.resolver_match else []:
            roles = ROLES_BY_NAMESPACE.get(namespace)
            if roles and getattr(request.user, "role", None) not in roles:
                raise PermissionDenied
