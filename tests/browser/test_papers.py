from playwright.sync_api import expect

from tests.browser.conftest import PHONE, assert_accessible
from tests.classroom.helpers import publish
from tests.classroom.test_arranging import outline
from tests.questions import word


def test_a_teacher_arranges_a_quiz_by_keyboard_and_prints_two_versions(live_server, new_page, teacher):
    quiz = publish(teacher, 5)
    page = new_page(live_server.url, teacher, PHONE)
    page.goto(f"/quizzes/{quiz.pk}/arrange/")
    page.get_by_role("button", name="Move down").first.press("Enter")
    page.keyboard.press("Enter")
    page.locator(".place").last.fill("１")
    page.keyboard.press("Enter")
    expect(page.locator(".place").first).to_be_focused()
    for place, name in ((1, "消す"), (3, "後半")):
        page.get_by_role("button", name="Start a section").nth(place).press("Enter")
        page.keyboard.insert_text(name)
    page.get_by_role("button", name="Remove the heading").nth(1).press("Enter")
    page.get_by_role("button", name="Move the section up").last.press("Enter")
    page.locator("#arrange summary").first.press("Enter")
    page.get_by_role("textbox", name="Explanation").fill("前もってすること")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("the explanations are saved")).to_be_visible()
    quiz.refresh_from_db()
    assert outline(quiz) == [("後半", [1, 4]), ("言い換え類義", [5, 2, 3])]

    page.get_by_text("Print or export").click()
    page.get_by_role("button", name="Printable sheet").click()
    page.get_by_label("Versions A and B").check()
    expect(page.locator(".sheet")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("link", name="Answer key").click()
    expect(page.get_by_text("前もってすること")).to_have_count(2)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Word, without the key").click()
    assert len(word.parts(download.value.path().read_bytes())) == 4
