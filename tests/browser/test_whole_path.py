"""From a dump to a learner's score on a new installation, by the browser alone, through the real worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, assert_accessible, follow
from tests.conftest import PASSWORD
from tests.corpora import wiki
from tests.servers import App

JOB_PATIENCE_MS = 300_000


@pytest.fixture
def app(tmp_path):
    with App(tmp_path / "served") as app:
        yield app.serve()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def create_account(page, link, username):
    page.goto(link)
    page.fill("[name=username]", username)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", PASSWORD)
    press(page, "Create the account")
    page.wait_for_url("**/questions/make/")


def run_job(page, button):
    press(page, button)
    ended = page.wait_for_selector("[data-status=done], [data-status=failed]", timeout=JOB_PATIENCE_MS)
    assert ended.get_attribute("data-status") == "done", page.inner_text("main")
    follow(page, "Open the result")


def train_on(admin, dump, name):
    follow(admin, "Corpora")
    follow(admin, "Import files")
    admin.get_by_label("Name").fill("testwiki")
    admin.get_by_label("Upload").set_input_files(dump)
    run_job(admin, "Import")

    follow(admin, "New selection")
    articles = admin.locator("#summary dd").first
    expect(articles).to_have_text(str(wiki.ARTICLES))
    admin.get_by_label("Include 主題別分類").click()
    admin.locator(".branch", has_text="主題別分類").press("Enter")
    admin.get_by_label("Exclude 歴史", exact=True).click()
    expect(articles).to_have_text(str(wiki.ARTICLES - wiki.ARTICLES_A_THEME))
    admin.get_by_label("Name", exact=True).fill("歴史以外")
    press(admin, "Save the selection")

    follow(admin, "Train a model")
    admin.get_by_label("Name of the new model").fill(name)
    admin.get_by_label("The paper’s settings").check()
    run_job(admin, "Start training")
    expect(admin.get_by_role("heading", level=1)).to_contain_text(name)


def invite(admin, name):
    follow(admin, "People")
    admin.fill("[name=name]", name)
    press(admin, "Make an invitation link")
    return admin.input_value("#share-link")


def make_and_approve(teacher, model, part_of_speech, count):
    follow(teacher, "Make questions")
    teacher.select_option("[name=model]", label=model)
    teacher.select_option("[name=pos]", part_of_speech)
    teacher.get_by_label("Number of questions").fill(str(count))
    teacher.get_by_label("Seed").fill("1")
    press(teacher, "Make questions")
    for reviewed in range(count):
        expect(teacher.get_by_text(f"{reviewed} of {count} reviewed")).to_be_visible()
        teacher.wait_for_load_state()
        teacher.keyboard.press("a")
    expect(
        teacher.get_by_role("heading", name=re.compile(f"{count} questions? (is|are) ready"))
    ).to_be_visible()


def publish_everything(teacher, title):
    """Returns the quiz's link, and the key of each sentence as the teacher saw it."""
    follow(teacher, "Quizzes")
    follow(teacher, "New quiz")
    teacher.fill("[name=title]", title)
    press(teacher, "Tick all")
    picks = teacher.locator(".picks [lang=ja]").all_text_contents()
    press(teacher, "Publish")
    keys = {sentence.strip(): key.strip() for sentence, key in (pick.split("→") for pick in picks)}
    return teacher.input_value("#share-link"), keys


def without_furigana(locator):
    return locator.evaluate_all(
        """nodes => nodes.map(node => {
            const copy = node.cloneNode(true);
            copy.querySelectorAll("rt, rp, .gloss").forEach(extra => extra.remove());
            return copy.textContent.trim();
        })"""
    )


def test_an_admin_trains_a_teacher_publishes_and_a_learner_is_scored(app, new_page, tmp_path):
    admin = new_page(app.url)
    create_account(admin, app.first_admin_url, "admin")
    train_on(admin, wiki.write_dump(tmp_path / "dump"), "toyota")

    teacher = new_page(app.url)
    create_account(teacher, invite(admin, "Sato"), "sato")
    # Training does not repeat exactly, and a quiz leaves out a question that gives another's answer away.
    # One noun cannot clash with adverbs.
    make_and_approve(teacher, "toyota", "noun", 1)
    make_and_approve(teacher, "starter", "adverb", 3)
    link, keys = publish_everything(teacher, "言い換え")
    assert len(keys) == 4

    phone = new_page(app.url, viewport=PHONE)
    phone.goto(link)
    phone.get_by_label("Your name").fill("Mai")
    press(phone, "Start")
    question = phone.locator(".question:visible")
    for number, right in enumerate([True, False, True, True], 1):
        expect(question.locator("h2")).to_have_text(f"{number} / 4")
        (sentence,) = without_furigana(question.locator(".stem"))
        key = without_furigana(question.locator(".option .body")).index(keys[sentence])
        question.locator(".option").nth(key if right else (key + 1) % 4).click()
        expect(question.locator(".verdict")).to_contain_text("Right!" if right else "Not quite")
        press(phone, "Next" if number < 4 else "See my score")

    expect(phone.locator("#score")).to_have_text("3 / 4")
    sentences = without_furigana(phone.locator(".stem"))
    shown = without_furigana(phone.locator(".option.right .body"))
    assert dict(zip(sentences, shown, strict=True)) == keys
    assert_accessible(phone)

    follow(teacher, "Results")
    expect(teacher.get_by_role("row").filter(has_text="Mai")).to_contain_text("3 / 4")
    assert "Traceback" not in app.output
