from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible
from tests.questions import factory


def test_a_teacher_corrects_a_guessed_reading_in_a_click(live_server, new_page, teacher):
    [question] = factory.questions(teacher, 1, status="draft")
    stem = replace(question.item.stem, marked_after="をしたが、辛《つら》いね。")
    question.revise(replace(question.item, stem=stem), teacher)
    page = new_page(live_server.url, teacher)
    page.goto("/questions/review/")
    assert_accessible(page)
    page.get_by_role("button", name="から").click()
    expect(page.locator(".stem rt").last).to_have_text("から")
    expect(page.get_by_text("Check the reading")).to_have_count(0)
