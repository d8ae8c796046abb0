from playwright.sync_api import expect

from embeddings import starter
from quizgen.classroom.models import Classroom
from quizgen.study.models import PlacementTurn, ProblemReport, Turn
from tests.browser.conftest import PHONE, assert_accessible
from tests.study.helpers import Student


def test_a_day_on_a_phone_by_keyboard(live_server, new_page, learner, admin):
    starter.install()
    page = new_page(live_server.url, learner, PHONE)
    page.goto("/learn/study/")
    assert_accessible(page)
    page.get_by_label("N4").check()
    page.get_by_label("10", exact=True).check()
    page.get_by_role("button", name="Study now").click()
    page.wait_for_url("**/review/")
    for number in range(10):
        expect(page.locator(".stem")).to_be_focused()
        page.keyboard.press(str(Turn.objects.get(day=None).item.answer + 1) if number else "0")
        expect(page.locator(".count")).to_have_text(f"{number + 1} / 10")
        expect(page.locator("#verdict")).to_contain_text("Right!" if number else "Now you know")
        expect(page.locator("#next")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Today's goal is met")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("button", name="Keep going").click()
    page.locator("button.option").last.dblclick()
    expect(page.locator(".count")).to_have_text("11 / 10")
    page.get_by_text("Report a problem").click()
    page.get_by_label("What is wrong?").fill("1 も正しい")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Thank you.")).to_be_visible()
    assert ProblemReport.objects.get().note == "1 も正しい"
    page.get_by_label("Leave").click()
    assert_accessible(page)
    desk = new_page(live_server.url, admin)
    desk.goto("/reports/")
    assert_accessible(desk)


def test_a_teacher_assigns_a_list(live_server, new_page, teacher, learner):
    starter.install()
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(learner)
    page = new_page(live_server.url, teacher)
    page.goto(f"/classes/{classroom.pk}/study/")
    assert_accessible(page)
    page.get_by_label("Words to study").fill("準備\nきかい\n値段")
    page.get_by_role("button", name="Assign the list").click()
    expect(page.get_by_role("heading", name="2 words")).to_be_visible()
    assert_accessible(page)


def test_a_stranger_follows_the_class_s_link_to_a_level(live_server, new_page, teacher):
    starter.install()
    classroom = Classroom.objects.create(teacher=teacher, name="Intake")
    desk, page = new_page(live_server.url, teacher), new_page(live_server.url, viewport=PHONE)
    desk.goto(f"/classes/{classroom.pk}/placement/")
    page.goto(classroom.learner_path + "?" + desk.input_value("#share-link").partition("?")[2])
    page.get_by_label("Your name").fill("Mai")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/question/")
    assert_accessible(page)
    for number in range(1, 26):
        expect(page.locator(".count")).to_have_text(f"{number} / 25")
        expect(page.locator(".stem")).to_be_focused()
        page.keyboard.press(str(PlacementTurn.objects.last().item.answer + 1))
    expect(page.get_by_role("button", name="Study N1")).to_be_visible()
    assert_accessible(page)
    desk.reload()
    expect(desk.get_by_role("row", name="Mai")).to_contain_text("N1")
    assert_accessible(desk)


def test_an_answer_given_offline_is_sent_by_itself_and_its_key_is_in_view(live_server, new_page, learner):
    starter.install()
    turn = Student(learner).choose("N4").turn()
    Turn.objects.filter(pk=turn.pk).update(accepted=0b1000)
    page = new_page(live_server.url, learner, {"width": 360, "height": 420})
    page.goto("/learn/review/")
    page.context.set_offline(True)
    for key in "21":
        with page.expect_event("requestfailed"):
            page.keyboard.press(key)
        expect(page.locator(".htmx-request")).to_have_count(0)
        expect(page.locator("[aria-pressed=true] .numeral")).to_have_text(key)
    page.context.set_offline(False)
    expect(page.locator("#verdict")).to_contain_text("Not quite")
    expect(page.locator("#request-failed")).to_be_hidden()
    assert Turn.objects.get().option == 0
    expect(page.locator(".option.right")).to_be_in_viewport(ratio=1)
    key, bar = (page.locator(part).bounding_box() for part in (".option.right", ".verdict-bar"))
    assert key["y"] + key["height"] <= bar["y"]
