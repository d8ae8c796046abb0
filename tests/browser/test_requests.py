"""Double clicks, Back, ended log-ins and dropped connections, which the site handles for every page."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from corpora import service
from jobs.service import run
from quizgen.accounts.models import Invitation
from quizgen.questions.models import Question
from tests.browser.conftest import assert_accessible, follow
from tests.conftest import PASSWORD
from tests.corpora import wiki
from tests.questions import factory


def log_in_in_another_tab(page, user):
    tab = page.context.new_page()
    tab.goto("/login/?next=/account/")
    tab.fill("[name=username]", user.username)
    tab.fill("[name=password]", PASSWORD)
    tab.press("[name=password]", "Enter")
    tab.wait_for_url("**/account/")
    tab.close()


@pytest.fixture
def inviting(live_server, new_page, admin):
    page = new_page(live_server.url, admin)
    page.goto("/people/")
    page.fill("form.card [name=name]", "Mai")
    return page


def invite(page):
    page.get_by_role("button", name="Make an invitation link").click()


def test_a_double_click_and_a_reload_make_one_invitation(inviting):
    inviting.get_by_role("button", name="Make an invitation link").dblclick()
    expect(inviting.locator("h1")).to_have_text("Invitation for Mai")
    inviting.reload()
    expect(inviting.locator("h1")).to_have_text("Invitation for Mai")
    assert Invitation.objects.count() == 1


def test_a_form_can_be_sent_anew_after_back(inviting):
    for _ in range(2):
        inviting.fill("form.card [name=name]", "Mai")
        invite(inviting)
        expect(inviting.locator("h1")).to_have_text("Invitation for Mai")
        inviting.go_back()
    assert Invitation.objects.count() == 2


def test_a_form_outlasts_its_log_in(inviting, admin):
    Session.objects.all().delete()
    invite(inviting)
    expect(inviting.locator("h1")).to_have_text("Your log-in has ended")
    log_in_in_another_tab(inviting, admin)
    inviting.go_back()
    expect(inviting.locator("form.card [name=name]")).to_have_value("Mai")
    invite(inviting)
    expect(inviting.locator("h1")).to_have_text("Invitation for Mai")


def test_a_page_does_not_act_for_whoever_logs_in_next(live_server, new_page, teacher, colleague):
    page = new_page(live_server.url, teacher)
    page.goto("/classes/")
    page.fill("[name=name]", "2B")
    log_in_in_another_tab(page, colleague)
    page.press("[name=name]", "Enter")
    expect(page.locator("h1")).to_have_text("Your log-in has ended")
    assert not colleague.classrooms_taught.exists()

    page.context.clear_cookies()
    page.goto("/classes/")
    log_in_in_another_tab(page, colleague)
    page.fill("[name=username]", teacher.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.locator("h1")).to_have_text("Classes")
    expect(page.locator("body")).to_have_attribute("data-user", str(teacher.pk))


@pytest.fixture
def desk(live_server, new_page, teacher):
    factory.questions(teacher, 3, status="draft")
    page = new_page(live_server.url, teacher)
    page.goto("/questions/review/")
    return page


def test_the_second_click_of_a_double_click_does_not_approve_the_next_question(desk):
    desk.locator("[name=approve]").click()
    expect(desk.get_by_text("1 of 3 reviewed")).to_be_visible()
    desk.locator("[name=approve]").hover()
    desk.mouse.down(click_count=2)
    desk.mouse.up(click_count=2)
    desk.keyboard.press("e")
    expect(desk.locator(".editor")).to_be_visible()
    assert Question.objects.filter(status="approved").count() == 1


def test_an_edit_outlasts_its_log_in(desk, teacher):
    desk.keyboard.press("e")
    desk.fill("[name=tags]", "week3")
    Session.objects.all().delete()
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Your log-in has ended")).to_be_visible()
    expect(desk.locator("[name=password]")).to_have_count(0)
    assert_accessible(desk)
    log_in_in_another_tab(desk, teacher)
    desk.get_by_role("button", name="Try again").click()
    expect(desk.locator("#done")).to_have_text("Saved.")
    expect(desk.locator("#request-failed")).to_be_hidden()
    assert Question.objects.filter(tags__name="week3").count() == 1


def test_a_request_whose_reply_was_lost_is_not_done_again(desk):
    desk.route("**/review/**", lambda route: (route.fetch(), route.abort()), times=1)
    desk.locator("[name=approve]").click()
    desk.get_by_role("button", name="Try again").click()
    expect(desk.locator("#done")).to_contain_text("Approved")
    expect(desk.get_by_text("1 of 3 reviewed")).to_be_visible()


@pytest.fixture
def selecting(live_server, new_page, admin, tmp_path):
    files = [str(path) for path in wiki.write_dump(tmp_path, sentences=2)]
    corpus = run(service.import_corpus, "Import", name="testwiki", files=files)
    page = new_page(live_server.url, admin)
    page.route("**/coverage/", lambda route: route.fulfill(body=""))
    page.goto(corpus["url"])
    follow(page, "New selection")
    expect(page.locator("#summary dd").first).to_have_text(str(wiki.ARTICLES))
    return page


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=500)], ids=["dropped", "fault"]
)
def test_counts_that_could_not_be_renewed_are_hidden(selecting, fail):
    selecting.route("**/preview/", fail, times=1)
    selecting.fill("[name=include]", "文化")
    expect(selecting.locator("#summary")).to_be_hidden()
    selecting.get_by_role("button", name="Try again").click()
    expect(selecting.locator("#summary dd").first).to_have_text("20")
    expect(selecting.locator("#summary")).to_be_visible()


def test_after_back_the_counts_are_those_of_the_rules_on_show(selecting):
    selecting.fill("[name=include]", "文化")
    expect(selecting.locator("#summary dd").first).to_have_text("20")
    selecting.goto("/jobs/")
    selecting.go_back()
    expect(selecting.locator("[name=include]")).to_have_value("文化")
    expect(selecting.locator("#summary dd").first).to_have_text("20")


def test_a_control_works_from_the_moment_that_it_appears(selecting):
    selecting.evaluate("""() => {
      const tree = document.getElementById("categories");
      new MutationObserver((_, watch) => {
        watch.disconnect();
        tree.querySelector(".branch").click();
      }).observe(tree, { childList: true });
    }""")
    selecting.get_by_label("Search categories").fill("主題別分類")
    expect(selecting.get_by_label("Include 文化")).to_be_visible()
