from dataclasses import replace

from playwright.sync_api import expect

from embeddings import starter
from quizgen.items.item import Stem
from quizgen.questions.models import Batch, Question
from tests.browser.conftest import PHONE, assert_accessible
from tests.questions import factory

# The characters after which a text breaks, at each width from 7 to 14 of them.
LINE_ENDS = """(text) => [7, 8, 9, 10, 11, 12, 13, 14].flatMap((width) => {
  text.style.width = `${width + 0.5}em`;
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), range = new Range(), placed = [];
  for (let node; (node = walker.nextNode()); ) {
    for (let at = 0; at < node.length && !node.parentElement.closest("rt, rp"); at++) {
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      placed.push([node.data[at], range.getBoundingClientRect().top]);
    }
  }
  return placed.filter(([, top], at) => placed[at + 1]?.[1] > top + 9).map(([character]) => character);
})"""


def test_a_teacher_makes_and_reviews_questions_by_keys_alone(live_server, new_page, teacher):
    starter.install()
    page = new_page(live_server.url, teacher)
    page.goto("/")
    assert_accessible(page)
    page.get_by_label("Number of questions").fill("6")
    page.get_by_label("Seed").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("0 of 6 reviewed")).to_be_visible()
    assert_accessible(page)
    page.evaluate("window.sameDocument = true")

    # Typed faster than the server answers.
    page.keyboard.type("aar2")
    expect(page.get_by_text("3 of 6 reviewed")).to_be_visible()
    assert Question.objects.get(status="rejected").fault == "second-answer"
    page.keyboard.press("u")
    expect(page.get_by_text("2 of 6 reviewed")).to_be_visible()

    swap = page.locator(".options .swaps [data-key]").last
    offered = swap.inner_text().split()[0]
    page.keyboard.press(swap.get_attribute("data-key"))
    expect(page.get_by_text("Swapped.", exact=True)).to_be_visible()
    assert offered in Question.objects.get(current__number=2).words

    page.keyboard.press("Shift+A")
    expect(page.get_by_role("heading", name="6 questions are ready")).to_be_visible()
    assert page.evaluate("window.sameDocument")
    assert_accessible(page)
    page.keyboard.press("p")
    expect(page.locator("[name=question]:checked")).to_have_count(6)


def test_the_editor_warns_of_a_second_answer_and_a_lost_connection(live_server, new_page, teacher):
    starter.install()
    batch = Batch.objects.create(owner=teacher, left_out=[[f"語{n}", "unknown"] for n in range(200)])
    factory.questions(teacher, 1, status="draft", batch=batch)
    page = new_page(live_server.url, teacher)
    page.goto(batch.get_absolute_url())
    expect(page.locator(".shortfall.warning summary")).to_contain_text("200 words were left out: 語0、語1")
    expect(page.locator(".left-out")).to_be_hidden()
    page.locator(".shortfall summary").click()
    assert_accessible(page)
    page.keyboard.press("e")
    expect(page.get_by_label("Sentence")).to_be_focused()
    page.get_by_label("Option 2", exact=True).fill("支度")
    expect(page.locator("#second-answers")).to_contain_text("支度: This may be a second right answer")
    assert_accessible(page)

    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator(".options .second").first).to_contain_text("支度")
    page.keyboard.press("e")
    expect(page.get_by_label("Sentence")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".editor")).to_have_count(0)


def test_the_bank_on_a_phone_searches_tags_exports_and_prints(live_server, new_page, teacher):
    factory.questions(teacher, 6)
    page = new_page(live_server.url, teacher, viewport=PHONE)
    for url in ("write/", "import/", ""):
        page.goto(f"/questions/bank/{url}")
        assert_accessible(page)
    page.get_by_role("searchbox").fill("がんじょう")
    expect(page.locator(".bank-rows li")).to_have_count(1)
    page.get_by_label("Tick all on this page").check()
    page.get_by_placeholder("Tag").fill("<b>第3課")
    page.keyboard.press("Enter")
    expect(page.locator(".bank-rows li")).to_contain_text(["#<b>第3課"])

    page.get_by_text("Print or export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 2
    page.get_by_role("button", name="Printable sheet").click()
    expect(page.locator(".sheet u rt")).to_have_text("がんじょう")
    assert_accessible(page)
    page.get_by_role("link", name="Answer key").click()
    expect(page.locator(".right")).to_contain_text("丈夫")
    assert_accessible(page)

    factory.questions(teacher, 2, status="draft")
    page.goto("/questions/review/")
    last, buttons = (page.locator(part).last.bounding_box() for part in (".options > li", ".actions"))
    assert last["y"] + last["height"] <= buttons["y"] < PHONE["height"]
    page.get_by_role("button", name="日本語").click()
    page.get_by_role("link", name="問題を作る").click()
    page.wait_for_url("**/make/")
    first, *_, last = (tab.bounding_box() for tab in page.locator(".sources label").all())
    assert first["height"] == last["height"]


def test_a_digit_without_an_alternative_does_nothing(live_server, new_page, teacher):
    factory.questions(teacher, 2, status="draft")
    page = new_page(live_server.url, teacher)
    page.goto("/questions/review/")
    page.keyboard.type("12345a")
    expect(page.get_by_text("1 of 2 reviewed")).to_be_visible()
    assert sorted(Question.objects.values_list("status", flat=True)) == ["approved", "draft"]


def test_on_a_phone_the_answer_is_in_view_and_phrases_are_whole(live_server, new_page, teacher):
    *_, last = factory.questions(teacher, 4, status="draft")
    page = new_page(live_server.url, teacher, PHONE | {"height": 560})
    page.goto("/questions/review/")
    expect(page.locator(".answer-line").get_by_text("理由")).to_be_in_viewport(ratio=1)

    stem = Stem("わたしの　お父《とう》さんは　", "えき", "に　います。")
    last.revise(replace(last.item, stem=stem), teacher)
    page.goto(last.get_absolute_url())
    assert set(page.locator(".stem").evaluate(LINE_ENDS)) == {"　"}


def test_ticks_outlive_a_search_and_a_change_of_page(live_server, new_page, teacher):
    factory.questions(teacher, 51)
    page = new_page(live_server.url, teacher)
    page.goto("/questions/bank/")
    page.get_by_label("短所").first.check()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".bank-rows li")).to_have_count(1)
    page.get_by_label("準備").check()
    page.get_by_role("searchbox").fill("頑丈")
    page.get_by_label("頑丈").first.check()
    expect(page.locator("#ticked")).to_have_text("3")
    page.get_by_role("button", name="Make a quiz").click()
    expect(page.locator("[name=question]:checked")).to_have_count(3)


def test_ticks_outlive_a_refusal(live_server, new_page, teacher):
    factory.questions(teacher, 3)
    page = new_page(live_server.url, teacher)
    page.goto("/questions/bank/")
    page.get_by_label("Tick all on this page").check()
    page.get_by_role("button", name="Add tag").click()
    expect(page.get_by_text("Type a tag first")).to_be_visible()
    expect(page.locator(".bank-rows :checked")).to_have_count(3)


def test_an_unsaved_edit_is_not_left_without_asking(live_server, new_page, teacher):
    factory.questions(teacher, 2, status="draft")
    page = new_page(live_server.url, teacher)
    page.goto("/questions/review/")
    page.keyboard.press("e")
    page.get_by_label("Meaning", exact=True).fill("mine")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator(".queue a").last.click()
    assert asked and page.get_by_label("Meaning", exact=True).input_value() == "mine"


def test_undo_outlives_a_reload_and_the_count_is_right_after_back(live_server, new_page, teacher):
    factory.questions(teacher, 2, status="draft")
    page = new_page(live_server.url, teacher)
    page.goto("/questions/review/")
    page.keyboard.press("a")
    expect(page.get_by_text("1 of 2 reviewed")).to_be_visible()
    page.reload()
    expect(page.locator("#undo")).to_be_enabled()

    page.goto(page.locator(".queue a.draft").get_attribute("href"))
    page.keyboard.press("a")
    expect(page.get_by_text("2 of 2 reviewed")).to_be_visible()
    page.goto("/account/")
    page.go_back()
    expect(page.get_by_text("2 of 2 reviewed")).to_be_visible()


def test_a_question_being_written_comes_back_after_back(live_server, new_page, teacher):
    page = new_page(live_server.url, teacher)
    page.goto("/questions/bank/write/")
    page.get_by_label("Sentence").fill("休んだ【訳】を話した。")
    page.goto("/questions/bank/")
    page.go_back()
    expect(page.get_by_label("Sentence")).to_have_value("休んだ【訳】を話した。")
