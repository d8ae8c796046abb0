from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible, follow
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs


def test_an_admin_imports_a_dump_and_chooses_from_its_tree(live_server, new_page, admin, tmp_path):
    page = new_page(live_server.url, admin)
    page.goto("/corpora/")
    assert_accessible(page)
    follow(page, "Import files")
    page.get_by_label("Name").fill("testwiki")
    page.get_by_label("Upload").set_input_files(wiki.write_dump(tmp_path, sentences=4))
    assert_accessible(page)
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**/jobs/**")
    page.goto(finish_jobs()[0].result["url"])
    assert_accessible(page)

    follow(page, "New selection")
    articles = page.locator("#summary dd").first
    expect(articles).to_have_text(str(wiki.ARTICLES))
    page.locator(".branch", has_text="主題別分類").press("Enter")
    page.get_by_label("Include 文化").press("Enter")
    expect(articles).to_have_text("20")
    page.get_by_label("Exclude the branch 宗教").click()
    expect(articles).to_have_text("10")
    page.get_by_label("Search categories").fill("古代")
    page.get_by_label("Include 古代 史").click()
    expect(articles).to_have_text("20")
    expect(page.get_by_label("Include 古代 史")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("cell", name="N3")).to_be_visible()
    assert_accessible(page)

    page.get_by_label("Name", exact=True).fill("文化と歴史")
    page.get_by_role("button", name="Save the selection").click()
    expect(page.locator("h1")).to_have_text("文化と歴史")
    page.get_by_label("How did an article get in?").fill("料理の話2")
    page.get_by_role("button", name="Trace").click()
    expect(page.locator("#trace")).to_contain_text("文化 › 料理")
    expect(page.get_by_role("cell", name="N3")).to_be_visible()
    assert_accessible(page)


def test_an_admin_browses_the_tables_and_imports_one_branch(live_server, new_page, admin, settings):
    page = new_page(live_server.url, admin)
    files = wiki.write_dump(settings.IMPORT_DIR, sentences=2)
    page.goto("/corpora/import/")
    for file in files:
        page.get_by_label(file.name).check()
    page.get_by_role("button", name="Browse the categories first").click()
    page.wait_for_url("**/jobs/**")
    page.goto(finish_jobs()[0].result["url"])
    page.locator(".branch", has_text="主題別分類").press("Enter")
    page.get_by_label("Include 文化").press("Enter")
    expect(page.locator("#summary dd").first).to_have_text("20")
    assert_accessible(page)
    page.get_by_label("Name", exact=True).fill("文化")
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**/jobs/**")
    assert {job.result["articles"] for job in finish_jobs()} >= {20}
