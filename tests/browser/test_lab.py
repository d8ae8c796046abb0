from django.urls import reverse
from playwright.sync_api import expect

from embeddings import starter
from embeddings.concepts import dictionary
from embeddings.models import VectorModel
from tests.browser.conftest import assert_accessible, follow
from tests.corpora import wiki
from tests.embeddings.conftest import small_concepts
from tests.jobs.helpers import finish_jobs


def run_job(page, button):
    page.get_by_role("button", name=button, exact=True).click()
    page.wait_for_url("**/jobs/*/")
    (job,) = finish_jobs()
    page.goto(job.result["url"])
    assert_accessible(page)


def test_an_admin_trains_a_model_compares_it_and_explores_its_words(live_server, new_page, admin):
    starter.install()
    wiki.import_selection()
    page = new_page(live_server.url, admin)
    page.goto(reverse("embeddings:models"))
    follow(page, "Train a model")
    expect(page.get_by_text("Training will take roughly")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Name of the new model").fill("toyota")
    page.get_by_label("The paper’s settings").check()
    run_job(page, "Start training")
    expect(page.get_by_role("heading", level=1)).to_contain_text("toyota")

    page.get_by_role("link", name="Model lab").click()
    assert_accessible(page)
    run_job(page, "Compare")
    expect(page.get_by_text("starter is the best model.")).to_be_visible()
    table = page.get_by_role("group", name="What decides")
    table.get_by_role("link", name="Unscored").click()
    expect(table.get_by_role("rowheader")).to_have_text(["toyota", "starter"])

    page.goto(reverse("embeddings:explorer"))
    page.get_by_label("Word or phrase").fill("準備")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="The neighbours")).to_have_count(2)
    expect(page.get_by_role("link", name="用意", exact=True).first).to_be_visible()
    assert_accessible(page)

    page.goto(reverse("embeddings:models"))
    page.get_by_role("button", name="Make default").click()
    expect(page.get_by_role("status")).to_contain_text("toyota is now the default")
    assert VectorModel.objects.default().name == "toyota"
    assert_accessible(page)


def test_both_experiments_run_from_the_browser(live_server, new_page, admin, settings):
    starter.install()
    wiki.import_corpus()
    small_concepts().save(dictionary.location(settings.DATA_DIR))
    page = new_page(live_server.url, admin)
    for name in ("import", "concepts", "benchmarks", "concept_experiment"):
        page.goto(reverse(f"embeddings:{name}"))
        assert_accessible(page)
    run_job(page, "Run on the model")
    expect(page.get_by_role("rowheader")).to_have_count(5)

    page.goto(reverse("embeddings:subsets"))
    page.get_by_label("Categories").fill("科学")
    assert_accessible(page)
    run_job(page, "Start the experiment")
    duels = page.get_by_role("group", name="Each category against")
    expect(duels.get_by_role("rowheader")).to_have_text("科学")
