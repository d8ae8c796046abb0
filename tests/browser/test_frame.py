from tests.browser.conftest import assert_accessible


def test_a_stranger_is_sent_to_a_login_page_in_the_language_they_choose(live_server, new_page):
    page = new_page(live_server.url)
    page.goto("/")
    assert "/login/" in page.url
    assert page.evaluate("typeof htmx") == "object"
    assert_accessible(page)
    page.get_by_role("button", name="日本語").click()
    page.wait_for_selector("html[lang=ja]")
