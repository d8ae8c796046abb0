"""Takes an answer straight to its view. The middleware below would cost three times as much as saving it."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from quizgen.classroom.views.attempts import save_answer

ANSWER_PATH = re.compile(r"/attempts/([0-9]{1,18})/answer/")
Handler = Callable[[HttpRequest], HttpResponse]


def answers_first(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        match = ANSWER_PATH.fullmatch(request.path_info)
        if not match:
            return get_response(request)
        response = save_answer(request, int(match[1]))
        response["Content-Length"] = len(response.content)
        response["Content-Security-Policy"] = "default-src 'none'; frame-ancestors 'none'"
        return response

    return middleware
