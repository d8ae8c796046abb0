import pytest
from playwright.sync_api import expect

from quizgen.classroom.gradebook.book import Gradebook
from quizgen.classroom.models import Classroom
from tests.browser.conftest import PHONE, assert_accessible
from tests.classroom.helpers import publish, sat

pytestmark = pytest.mark.django_db(transaction=True)


def test_from_a_pasted_list_to_slips_and_typed_scores(live_server, new_page, teacher, colleague):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    quiz = publish(teacher, classroom=classroom, shared=True)
    sat(quiz, "Mai", [0, 0, 0])
    publish(colleague)
    colleague.questions.update(shared=True)
    page = new_page(live_server.url, teacher)
    page.on("dialog", lambda dialog: dialog.accept())
    base = classroom.get_absolute_url()
    page.goto(f"{base}roster/")
    page.fill("[name=text]", "1\tMai\n2\tBinh\n3\tChen\n4\tDewi")
    for button in ("Check the list", "Save the roster", "Make log-in slips"):
        page.get_by_role("button", name=button).click()
        assert_accessible(page)
    code = page.locator(".slips code").first.inner_text()

    phone, sent = new_page(live_server.url, viewport=PHONE), []
    phone.on("request", lambda request: sent.append(request.url + str(request.headers)))
    phone.goto(f"/slip/#{code}")
    assert_accessible(phone)
    assert code not in phone.url
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("You are logged in as Binh.")).to_be_visible()
    assert code not in str(sent)

    page.goto(f"{base}gradebook/")
    page.fill("[name=title]", "中間")
    page.press("[name=title]", "Enter")
    expect(page.get_by_role("textbox", name="Mai")).to_be_focused()
    assert_accessible(page)
    page.keyboard.type("８５\na\n")
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", "0\\r\\n70\\r\\n");
        document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    page.keyboard.type("\n\n\n")
    expect(page.get_by_text("The scores are saved.")).to_be_visible()
    assert_accessible(page)
    assert [cell.points for cell in Gradebook(classroom).columns[1].cells] == ["85", "", "0", "70"]
    for url in (
        f"{base}settings/",
        f"{base}copy/",
        "/quizzes/shared/",
        f"/quizzes/{quiz.pk}/copy/",
        "/questions/bank/shared/",
    ):
        page.goto(url)
        assert_accessible(page)
    page.check("#all")
    page.get_by_role("button", name="Copy to my bank").click()
    expect(page.get_by_text("Copied to your bank: 3.")).to_be_visible()
