"""Takes an answer straight to its view. The middleware below would cost three times as much as saving it."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from quizgen.classroom.views.attempts import save_answer
from quizgen.middleware import limits

ANSWER_PATH = re.compile(r"/attempts/([0-9]{1,18})/answer/")
Handler = Callable[[HttpRequest], HttpResponse]


def answers_first(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        match = ANSWER_PATH.fullmatch(request.path_info)
        if not match:
            return get_response(request)
        response = _save(request, int(match[1]))
        response["Content-Length"] = len(response.content)
        response["Content-Security-Policy"] = "default-src 'none'; frame-ancestors 'none'"
        return response

    return middleware


def _save(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """The reserve is kept for answers, so one that meets a full disk is tried again in its room."""
    for _try in range(2):
        try:
            return save_answer(request, attempt_id)
        except Exception as error:
            if not limits.drew_on_reserve(error):
                raise
    return JsonResponse({"error": "disk full"}, status=507)
