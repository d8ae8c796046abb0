from playwright.sync_api import expect

from embeddings import starter
from quizgen.questions.models import Batch
from tests.browser.conftest import PHONE, assert_accessible


def test_a_teacher_checks_a_list_and_chooses_where_it_is_ambiguous(live_server, new_page, teacher):
    starter.install()
    page = new_page(live_server.url, teacher, viewport=PHONE)
    page.goto("/")
    page.get_by_text("Word list", exact=True).click()
    page.locator("[name=words]").fill(
        "第5課のことば\nおきます\nのみます\n人気（ひとけ）\n値段\n準備します\nぬぬぬぬ"
    )
    page.get_by_role("button", name="Make questions").click()
    expect(page.get_by_text("1 line needs your choice")).to_be_visible()
    assert_accessible(page)

    choice = page.get_by_label("おきます")
    choice.select_option(choice.locator("option", has_text="起きる").first.get_attribute("value"))
    page.get_by_role("button", name="Make questions").dblclick()
    expect(page.get_by_text("reviewed")).to_be_visible()
    batch = Batch.objects.get()
    accounted = {question.item.target for question in batch.questions.all()} | {r[0] for r in batch.left_out}
    assert {"起きる", "値段", "準備", "ぬぬぬぬ"} <= accounted
    assert not [row for row in batch.left_out if row[1] == "ambiguous"]
