from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.errors import UserError
from common.messages import translated

View = Callable[..., HttpResponse]


def errors_of(form: Form) -> list[str]:
    by_field = [f"{field.label}: {error}" for field in form for error in field.errors]
    return [*by_field, *map(str, form.non_field_errors())]


def refusing_to(page: str) -> Callable[[View], View]:
    """Shows a user's error, such as a corpus whose files are gone, on that page or in place of a fragment."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, **kwargs)
            except UserError as error:
                if "HX-Request" in request.headers:
                    return render(request, "corpora/_errors.html", {"errors": [translated(error)]})
                messages.error(request, translated(error))
                return redirect(page)

        return wrapped

    return decorate


explaining = refusing_to("corpora:list")
