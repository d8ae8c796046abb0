from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from jobs import service
from jobs.models import Job
from tests.browser.conftest import assert_accessible
from tests.corpora import wiki
from tests.embeddings.conftest import add_model, small_vectors
from tests.jobs import work
from tests.jobs.conftest import bench, start_worker  # noqa: F401
from tests.jobs.helpers import finish_jobs


def test_an_admin_watches_cancels_and_retries_a_job(live_server, new_page, admin, start_worker, bench):  # noqa: F811
    start_worker()
    bench.hold(3)
    service.start(work.squares, "Square four numbers", folder=bench.folder, numbers=[0, 1, 2, 3])
    page = new_page(live_server.url, admin)
    page.goto("/jobs/")
    page.get_by_text("75%").wait_for()
    page.get_by_text("Free on the disk").wait_for()
    expect(page.locator("#workers")).to_contain_text("1 / 2")
    assert_accessible(page)

    page.get_by_role("link", name="Square four numbers").click()
    expect(page.locator("#job-log")).to_contain_text("Squaring")
    assert_accessible(page)
    page.get_by_role("button", name="Cancel").click()
    page.wait_for_selector("[data-status=cancelled]")
    bench.release(3)
    page.get_by_role("button", name="Retry").click()
    page.wait_for_selector("[data-status=done]")


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(live_server, new_page, admin, settings):
    settings.MAX_UPLOAD_BYTES = 10
    page = new_page(live_server.url, admin)
    page.goto("/corpora/import/")
    page.set_input_files("[name=uploads]", {"name": "dump.xml", "mimeType": "text/xml", "buffer": bytes(11)})
    assert "import folder" in page.eval_on_selector("[name=uploads]", "input => input.validationMessage")


def test_the_download_notices_and_error_pages_are_accessible(live_server, new_page, admin):
    page = new_page(live_server.url, admin)
    for path in ("/corpora/wikipedia/", "/notices/", "/absent/"):
        page.goto(path)
        assert_accessible(page)


def test_the_models_page_follows_a_job_to_its_end(live_server, new_page, admin):
    add_model("small", small_vectors())
    Job.objects.create(
        work="embeddings.service.refine",
        title="Refine",
        params={"name": "better", "source": "small", "steps": []},
    )
    page = new_page(live_server.url, admin)
    page.goto("/models/")
    Job.objects.update(status="running", done=2, total=5)
    page.get_by_text("40%").wait_for()
    Job.objects.update(status="queued")
    finish_jobs()
    page.get_by_role("link", name="better").wait_for()

    page.goto("/jobs/")
    Session.objects.all().delete()
    page.wait_for_url("**/login/?next=/jobs/")


def test_the_estimate_changes_with_the_settings(live_server, new_page, admin):
    type(wiki.import_selection(sentences=2)).objects.update(tokens=10**6)
    page = new_page(live_server.url, admin)
    page.goto("/models/train/")
    estimate = page.locator("#estimate p")
    before = estimate.text_content()
    page.get_by_text("Change the settings").click()
    page.get_by_label("Epochs").fill("200")
    expect(estimate).not_to_have_text(before)
    expect(estimate).to_contain_text("Training will take")
