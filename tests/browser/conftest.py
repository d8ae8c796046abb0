import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.conftest import PASSWORD

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=needs.program("chromium", "chromium-browser", "google-chrome")
        )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(base_url, user=None, viewport=DESKTOP, locale="en"):
        contexts.append(browser.new_context(base_url=base_url, viewport=viewport, locale=locale))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if user:
            page.goto("/login/?next=/static/quizgen/icon.svg")
            page.fill("[name=username]", user.username)
            page.fill("[name=password]", PASSWORD)
            page.press("[name=password]", "Enter")
            page.wait_for_url(lambda url: "/login/" not in url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def assert_accessible(page):
    """No serious axe finding, and no sideways scrolling on a phone."""
    # A part that is being fetched turns pale.
    expect(page.locator(".htmx-request")).to_have_count(0, timeout=60_000)
    viewport = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    violations = Axe().run(page).response["violations"]
    page.set_viewport_size(viewport)
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert not [(found["id"], found["nodes"][0]["html"]) for found in serious], page.url
