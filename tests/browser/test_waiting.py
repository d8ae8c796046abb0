import json

from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from embeddings import starter
from jobs.models import Job
from quizgen.questions.models import Batch
from tests.browser.conftest import PHONE, assert_accessible
from tests.conftest import PASSWORD
from tests.jobs.conftest import start_worker  # noqa: F401
from tests.questions.views.test_waiting import passage


def test_a_teacher_waits_for_a_long_passage(live_server, new_page, teacher, start_worker):  # noqa: F811
    starter.install()
    page = new_page(live_server.url, teacher, PHONE)
    page.goto("/questions/make/")
    page.get_by_text("Passage", exact=True).click()
    page.get_by_label("Your text").fill(passage())
    page.get_by_role("button", name="Make questions").dblclick()
    page.get_by_text("No worker is running").wait_for()
    assert_accessible(page)
    assert Job.objects.count() == 1

    page.get_by_role("button", name="Cancel").click()
    page.get_by_text("Nothing was added").wait_for()
    page.wait_for_load_state()
    assert page.get_by_label("Your text").input_value().startswith(passage()[:10])
    page.get_by_role("button", name="Make questions").click()
    page.get_by_role("progressbar").wait_for()
    address = page.url

    Session.objects.all().delete()
    page.fill("[name=username]", teacher.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(address)

    page.context.set_offline(True)
    page.locator("#request-failed").wait_for()
    start_worker()
    page.context.set_offline(False)
    page.wait_for_url("**/review/?batch=*")
    page.go_back()
    # The log-in lies between.
    page.go_back()
    expect(page.get_by_role("heading", name="Make questions")).to_be_visible()
    assert Batch.objects.count() == 1


def test_a_poll_does_not_cut_off_a_slow_cancel(live_server, new_page, teacher):
    started = json.dumps({"path": "/questions/bank/import/", "label": "期末.csv", "typed": {}})
    job = Job.objects.create(title="Importing questions", owner=teacher, params={"page": started})
    page, held, loaded = new_page(live_server.url, teacher), [], []
    address = reverse("questions:waiting", args=[job.pk])
    page.goto(address)
    page.on("request", lambda request: request.is_navigation_request() and loaded.append(request.method))
    page.route(
        f"**{address}",
        lambda route: held.append(route) if route.request.method == "POST" else route.fallback(),
    )
    with page.expect_request(lambda request: request.method == "POST"):
        page.get_by_role("button", name="Cancel").click(no_wait_after=True)
    job.cancel()
    for _ in range(2):
        page.wait_for_event("response", lambda response: "hx-refresh" in response.headers)
    assert loaded == ["POST"]
    held[0].continue_()
    expect(page.get_by_text("Nothing was added")).to_have_count(1)
