import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from embeddings import starter
from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import Answer, Attempt, Classroom, LateAnswer
from quizgen.study.models import Turn
from tests.browser.conftest import PHONE, assert_accessible
from tests.classroom.helpers import Sitter, control, place, publish, sat
from tests.servers import wait_for


@pytest.fixture
def phone(live_server, new_page):
    return new_page(live_server.url, viewport=PHONE)


def begin(page, quiz):
    page.goto(quiz.learner_path)
    page.get_by_label("Your name").fill("Mai")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".question:visible")).to_be_visible()
    page.wait_for_load_state()


def option(page, position, right=True):
    return page.locator(".question:visible .option").nth(place(Answer.objects.get(position=position), right))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved():
    return [answer.is_right for answer in Answer.objects.exclude(choice=None)]


def test_practice_on_a_phone_from_the_link_to_the_daily_review(phone, teacher):
    starter.install()
    quiz = publish(teacher, 2, shuffle_questions=False)
    phone.goto(quiz.learner_path)
    assert_accessible(phone)
    begin(phone, quiz)
    assert_accessible(phone)
    option(phone, 0, right=False).click()
    expect(phone.locator(".verdict:visible")).to_contain_text("Not quite")
    expect(phone.locator(".option.right:visible")).to_contain_text("preparation")
    assert_accessible(phone)
    press(phone, "Next")
    option(phone, 1).click()
    expect(phone.locator(".verdict:visible")).to_have_text("Right!")
    wait_for(lambda: Attempt.objects.get().submitted)
    assert phone.evaluate("scrollTo(0, 400), scrollY")
    press(phone, "See my score")
    expect(phone.locator("#score")).to_have_text("1 / 2")
    phone.wait_for_load_state()
    assert phone.evaluate("scrollY") == 0
    assert_accessible(phone)

    phone.get_by_text("Report a problem").first.click()
    phone.get_by_label("What is wrong?").first.fill("計画も正しいと思います")
    press(phone, "Send")
    expect(phone.get_by_text("Thank you.")).to_be_visible()

    phone.get_by_role("main").get_by_role("link", name="My quizzes").click()
    assert_accessible(phone)
    phone.get_by_role("link", name="Study now").click()
    assert_accessible(phone)
    phone.locator("button.option").nth(Turn.objects.get().item.answer).click()
    expect(phone.locator(".verdict")).to_contain_text("Right!")
    assert_accessible(phone)
    phone.get_by_role("link", name="Next").click()
    expect(phone.get_by_role("heading", name="All done for today")).to_be_visible()
    assert_accessible(phone)


def test_joining_a_class_and_sitting_an_exam_by_keyboard_alone(phone, teacher):
    classroom = Classroom.objects.create(teacher=teacher, name="2年B組")
    quiz = publish(teacher, 2, classroom=classroom, mode="exam", minutes=10)

    def tab_to(selector):
        phone.wait_for_selector(selector)
        phone.wait_for_load_state()
        for _ in range(20):
            if phone.locator(f"{selector}:focus").count():
                return
            phone.keyboard.press("Tab")
        pytest.fail(f"{selector} cannot be reached")

    phone.goto(quiz.learner_path)
    assert_accessible(phone)
    tab_to("[name=code]")
    phone.keyboard.type(classroom.code.lower() + "\n")
    tab_to("[name=name]")
    phone.keyboard.type("Mai\n")
    phone.wait_for_url(f"**{quiz.learner_path}")
    tab_to("button.primary")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^(10:00|09:\d\d)$"))
    first, second = Answer.objects.all()
    for key in (
        place(first, False) + 1,
        "Enter",
        place(second) + 1,
        "ArrowLeft",
        place(first) + 1,
        "Enter",
        "Enter",
    ):
        phone.keyboard.press(str(key))
    assert_accessible(phone)
    tab_to("#hand-in")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name="Handed in")).to_be_visible()
    assert saved() == [True, True]
    assert_accessible(phone)


def test_answers_given_without_a_connection_are_sent_when_it_returns(phone, teacher):
    begin(phone, publish(teacher, 2, mode="exam", reveal="finish"))
    phone.context.set_offline(True)
    option(phone, 0).click()
    expect(phone.get_by_role("alert")).to_contain_text("No connection")
    press(phone, "Next")
    option(phone, 1).click()
    press(phone, "Finish")
    press(phone, "Hand in")
    assert saved() == []
    phone.context.set_offline(False)
    expect(phone.locator("#score")).to_have_text("2 / 2")


def test_an_unsent_answer_survives_closing_the_tab(phone, teacher):
    quiz = publish(teacher, mode="exam")
    begin(phone, quiz)
    phone.route("**/answer/", lambda route: route.fulfill(status=502))
    option(phone, 0).click()
    expect(phone.get_by_role("alert")).to_be_visible()
    again = phone.context.new_page()
    phone.close()
    again.goto(quiz.learner_path)
    assert wait_for(saved) == [True]
    expect(again.locator(".question:visible h2")).to_have_text("2 / 3")


def test_a_reply_that_is_lost_is_asked_for_again(phone, teacher):
    begin(phone, publish(teacher))
    phone.route("**/answer/", lambda route: route.fetch() and route.abort(), times=1)
    option(phone, 0).click()
    expect(phone.locator(".verdict:visible")).to_have_text("Right!")
    assert saved() == [True]


def test_a_double_click_a_reload_and_a_second_tab_share_one_attempt(phone, teacher):
    quiz = publish(teacher)
    phone.goto(quiz.learner_path)
    phone.get_by_label("Your name").fill("Mai")
    phone.get_by_role("button", name="Start").dblclick()
    expect(phone.locator(".question:visible")).to_be_visible()
    second = phone.context.new_page()
    second.route("**/state/", lambda route: route.abort())
    second.goto(quiz.learner_path)
    option(phone, 0, right=False).dblclick()
    expect(phone.locator(".verdict:visible")).to_contain_text("Not quite")
    option(second, 0).click()
    expect(second.locator(".verdict:visible")).to_contain_text("Not quite")
    phone.reload()
    expect(phone.locator(".question:visible h2")).to_have_text("2 / 3")
    press(phone, "Back")
    expect(phone.locator(".verdict:visible")).to_contain_text("Not quite")
    assert (Attempt.objects.count(), saved()) == (1, [False])


def test_the_page_ends_with_the_deadline_and_resumes_when_reopened(phone, teacher):
    begin(phone, publish(teacher, mode="exam", reveal="finish", minutes=5))
    option(phone, 0).click()
    expect(phone.locator("#status")).to_have_text("Saved")
    Attempt.objects.update(ends_at=timezone.now() + timedelta(seconds=2))
    phone.reload()
    expect(phone.locator("#score")).to_have_text("1 / 3")
    expect(phone.get_by_text("Time ran out")).to_be_visible()
    lifecycle.reopen(Attempt.objects.get(), 5)
    phone.reload()
    expect(phone.locator(".question:visible h2")).to_have_text("2 / 3")


def answer_all(page, count):
    for position in range(count):
        option(page, position).click()
        page.locator("#next").click()


def test_answers_that_arrive_after_the_end_are_accepted_in_one_click(phone, teacher, live_server, new_page):
    quiz = publish(teacher, mode="exam", reveal="finish", minutes=1)
    begin(phone, quiz)
    phone.context.set_offline(True)
    answer_all(phone, 3)
    press(phone, "Hand in")
    Attempt.objects.update(ends_at=timezone.now())
    phone.context.set_offline(False)
    expect(phone.get_by_text("3 answers arrived after the end")).to_be_visible()
    desk = new_page(live_server.url, teacher)
    desk.goto("/quizzes/")
    desk.get_by_role("link", name="Late answers").click()
    desk.get_by_text("Each answer and its time").click()
    assert_accessible(desk)
    press(desk, "Accept")
    expect(desk.get_by_text("Late answers accepted: 3")).to_be_visible()
    phone.reload()
    expect(phone.locator("#score")).to_have_text("3 / 3")


@pytest.mark.parametrize("way_back", ["home", "link", "attempt"])
def test_answers_left_on_a_device_are_sent_by_whichever_page_is_opened_next(phone, teacher, way_back):
    quiz = publish(teacher, 2, mode="exam")
    begin(phone, quiz)
    phone.route("**/answer/", lambda route: route.fulfill(status=507))
    answer_all(phone, 2)
    expect(phone.get_by_text("disk is full. Tell your teacher")).to_be_visible()
    address = {"home": "/learn/", "link": quiz.learner_path, "attempt": phone.url}[way_back]
    control(quiz, "close")
    again = phone.context.new_page()
    phone.close()
    again.goto(address)
    wait_for(lambda: LateAnswer.objects.count() == 2)
    assert [late.answer.question.accepts(late.choice) for late in LateAnswer.objects.all()] == [True, True]


def test_a_report_made_without_a_connection_is_sent_by_a_later_page(phone, teacher):
    begin(phone, publish(teacher))
    phone.route("**/report/", lambda route: route.abort())
    phone.get_by_text("Report a problem").click()
    phone.get_by_label("What is wrong?").fill("二つ正しい")
    press(phone, "Send")
    expect(phone.get_by_text("Not sent yet")).to_be_visible()
    again = phone.context.new_page()
    phone.close()
    again.goto("/learn/")
    assert wait_for(Answer.objects.filter(reported=True).first).report == "二つ正しい"


def test_a_practice_says_why_it_explains_nothing_during_an_exam(phone, teacher):
    publish(teacher, 1, mode="exam")
    begin(phone, publish(teacher, 1))
    option(phone, 0).click()
    expect(phone.get_by_text("the answer is hidden until that exam is over")).to_be_in_viewport()


def test_the_daily_review_s_verdict_is_in_view_on_a_small_phone(live_server, new_page, teacher, learner):
    Sitter(publish(teacher, 1), user=learner).finish(False)
    page = new_page(live_server.url, learner, viewport={"width": 360, "height": 560})
    page.goto("/learn/review/")
    page.locator("button.option").last.click()
    for part in (page.locator(".verdict"), page.get_by_role("link", name="Next")):
        expect(part).to_be_in_viewport(ratio=1)


def test_no_table_of_people_is_cut_on_a_phone(live_server, new_page, admin):
    classroom = Classroom.objects.create(teacher=admin, name="2年B組")
    sat(publish(admin, 1, classroom=classroom), "Nguyễn Thị Minh Khai", [0])
    page = new_page(live_server.url, admin, viewport=PHONE)
    for address in (classroom.get_absolute_url(), "/people/"):
        page.goto(address)
        cut = page.locator(".table-wrap").evaluate_all(
            "all => all.map(one => one.scrollWidth > one.clientWidth)"
        )
        assert set(cut) == {False}


def test_a_double_tap_on_next_moves_on_by_one(phone, teacher):
    begin(phone, publish(teacher, 11, mode="exam"))
    phone.locator("#next").dblclick()
    expect(phone.locator(".map [aria-current=true]")).to_have_text("2")


def test_study_says_when_the_connection_has_dropped_and_sends_the_answer_later(
    live_server, new_page, teacher, learner
):
    Sitter(publish(teacher, 1), user=learner).finish(False)
    page = new_page(live_server.url, learner, PHONE)
    page.goto("/learn/review/")
    page.context.set_offline(True)
    page.locator("button.option").first.click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#verdict")).to_be_visible()


def test_a_proxy_s_404_does_not_lose_an_answer(phone, teacher):
    begin(phone, publish(teacher, 2, mode="exam"))
    phone.route("**/answer/", lambda route: route.fulfill(status=404, body="Not found"))
    option(phone, 0).click()
    expect(phone.locator("#offline")).to_be_visible()
    phone.unroute("**/answer/")
    expect(phone.locator("#offline")).to_be_hidden()
    assert saved() == [True]
