"""An HTTP session that reaches only the configured hosts."""

from typing import Any

import requests
import urllib3
from django.conf import settings

from common.errors import UserError

FAILURES = (requests.RequestException, urllib3.exceptions.HTTPError)


class Session(requests.Session):
    def __init__(self, contact: str) -> None:
        super().__init__()
        about = "; ".join(filter(None, ["Japanese vocabulary quizzes", requests.utils.requote_uri(contact)]))
        self.headers["User-Agent"] = f"quizgen-bot/1 ({about}) {requests.utils.default_user_agent()}"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        """Redirects pass through here too."""
        host = urllib3.util.parse_url(request.url or "").host or ""
        if host not in settings.DOWNLOAD_HOSTS:
            raise UserError(
                "Downloads from %(host)s are not allowed. If you trust it, add it to QUIZGEN_DOWNLOAD_HOSTS.",
                host=host,
            )
        return super().send(request, **options)
