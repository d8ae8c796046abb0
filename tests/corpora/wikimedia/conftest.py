import pytest

from common import download
from tests.common.file_server import FileServer


@pytest.fixture(autouse=True)
def waits(monkeypatch, settings):
    """What the client would have waited. No host but this machine can be reached."""
    settings.DOWNLOAD_HOSTS = ["127.0.0.1"]
    asked = []
    monkeypatch.setattr(download.Client, "wait", lambda self, seconds: asked.append(seconds))
    return asked


@pytest.fixture
def server(settings):
    with FileServer({}) as running:
        settings.DUMPS_URL, settings.WIKI_API_URL = running.url, f"{running.url}/api.php"
        yield running
