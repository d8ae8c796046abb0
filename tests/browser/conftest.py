import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.conftest import PASSWORD
from tests.servers import wait_for

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
PATIENCE_MS = 60_000
FEATURES_OFF = [
    # For each context, Chromium would load its address bar's pop-ups and start a spare process.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's, so these are repeated from it.
    *(
        "AvoidUnnecessaryBeforeUnloadCheckSync",
        "DestroyProfileOnBrowserClose",
        "PaintHolding",
        "HttpsUpgrades",
    ),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("HttpsUpgrades", "PreconnectToSearch"),
]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=needs.program("chromium", "chromium-browser", "google-chrome"),
            args=[
                "--disable-gpu",
                "--animation-duration-scale=0",
                f"--disable-features={','.join(FEATURES_OFF)}",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def _requests_ended():
    """A request that outlived its page would meet the emptying of the database, or the next test."""
    busy = set()

    def started(**_):
        busy.add(threading.current_thread())

    def finished(**_):
        busy.discard(threading.current_thread())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    finished()
    wait_for(lambda: not any(thread.is_alive() for thread in list(busy)))
    request_started.disconnect(started)
    request_finished.disconnect(finished)


@pytest.fixture
def new_page(browser, _requests_ended):
    """Opens a page with cookies of its own. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(base_url, user=None, viewport=DESKTOP, locale="en"):
        contexts.append(browser.new_context(base_url=base_url, viewport=viewport, locale=locale))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if user:
            _log_in(contexts[-1], user)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def _log_in(context, user):
    """Sends the log-in form without drawing its page."""
    context.request.get("/login/")
    token = next(cookie["value"] for cookie in context.cookies() if cookie["name"] == "csrftoken")
    form = {"username": user.username, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert context.request.post("/login/", form=form, max_redirects=0).status == 302


def follow(page, name):
    """Clicks a link and waits for the scripts of its page: unlike a person, `fill` and `press` do not."""
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def assert_accessible(page):
    """No serious axe finding, and no sideways scrolling on a phone."""
    page.wait_for_load_state()
    # A part that is being fetched turns pale.
    expect(page.locator(".htmx-request")).to_have_count(0)
    viewport = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    violations = Axe().run(page).response["violations"]
    page.set_viewport_size(viewport)
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert not [(found["id"], found["nodes"][0]["html"]) for found in serious], page.url
