from dataclasses import replace

import pytest

from quizgen.questions.forms import QuestionForm
from quizgen.questions.models import Batch, Question
from quizgen.questions.review.feedback import feedback_of
from tests.questions import factory
from tests.questions.views.test_make import make


class Screen:
    """Presses the buttons of the page that it last saw."""

    def __init__(self, client, url):
        self.client = client
        self.page = client.get(url)

    def __getitem__(self, name):
        return self.page.context.get(name)

    def press(self, **button):
        question = self["question"]
        hidden = {
            "question": question.pk if question else "",
            "revision": self["revision"] or "",
            "seen": self["seen"],
        }
        self.page = self.client.post(self["here"], hidden | button)
        assert self.page.status_code == 200
        return self

    def edit(self, **fields):
        return self.press(save=1, **QuestionForm.of(self["question"]).initial | fields)


def statuses():
    return list(Question.objects.order_by("pk").values_list("status", flat=True))


@pytest.fixture
def drafts(teacher):
    return factory.questions(teacher, 3, status="draft", batch=Batch.objects.create(owner=teacher))


@pytest.fixture(params=["batch", "everything"])
def screen(desk, drafts, request):
    return Screen(
        desk, drafts[0].batch.get_absolute_url() if request.param == "batch" else "/questions/review/"
    )


def test_the_least_confident_comes_first_and_each_decision_moves_on(screen, drafts):
    assert screen["question"] == drafts[2]
    assert screen.press(approve=1)["question"] == drafts[1]
    assert screen.press(reject="sentence")["question"] == drafts[0]
    assert "2 questions are ready" in screen.press(approve=1).page.text
    assert statuses() == ["approved", "rejected", "approved"]
    assert Question.objects.get(status="rejected").fault == "sentence"


def test_undo_takes_back_each_step_in_turn(screen, drafts):
    screen.edit(option1="天気").press(reject="word").press(rest=1)
    assert statuses() == ["approved", "approved", "rejected"]
    screen.press(undo=1)
    assert statuses() == ["draft", "draft", "rejected"]
    assert screen.press(undo=1)["item"].options[0].text == "天気"
    assert screen.press(undo=1)["item"] == drafts[2].item
    assert not screen["can_undo"] and statuses() == ["draft"] * 3


def test_approving_the_rest_leaves_what_arrived_after_the_page(screen, drafts, teacher):
    factory.questions(teacher, 1, status="draft", batch=drafts[0].batch)
    screen.press(rest=1)
    assert statuses() == ["approved"] * 3 + ["draft"]


def test_a_reported_question_shows_why_until_it_is_decided(desk, drafts, teacher):
    factory.questions(teacher, 1)[0].send_back("reported", "<i>3 is right too</i>")
    screen = Screen(desk, "/questions/review/")
    assert "&lt;i&gt;3 is right too" in screen.page.text
    assert "3 is right too" not in screen.press(approve=1).page.text
    assert "3 is right too" in screen.press(undo=1).page.text


def test_a_second_editor_sees_the_first_ones_change_and_keeps_their_own(desk, drafts):
    first, second, third = (Screen(desk, drafts[0].get_absolute_url()) for _ in range(3))
    first.edit(option2="天気")
    page = second.edit(option2="料理").page.text
    assert "Someone else changed" in page and "天気" in page and 'value="料理"' in page
    assert "Someone else changed" in third.press(approve=1).page.text
    assert Question.objects.get(pk=drafts[0].pk).item.options[1].text == "天気"
    assert second.edit(option2="料理")["item"].options[1].text == "料理"


def test_undo_leaves_a_question_that_was_changed_elsewhere(screen, drafts):
    screen.press(approve=1)
    Question.objects.get(pk=drafts[2].pk).decide("rejected", "word")
    assert "Someone else changed" in screen.press(undo=1).page.text
    assert statuses()[2] == "rejected"


def test_a_mistake_in_the_form_does_not_hide_a_conflict(desk, drafts):
    first, second = (Screen(desk, drafts[0].get_absolute_url()) for _ in range(2))
    first.edit(option2="天気")
    assert "Two of the options are the same" in second.edit(option2="用意").page.text
    assert "Someone else changed" in second.edit(option2="料理").page.text


def test_an_earlier_version_can_be_restored(desk, drafts):
    screen = Screen(desk, drafts[0].get_absolute_url()).edit(answer=3)
    assert screen.press(restore=drafts[0].current_id)["item"] == drafts[0].item


def test_nobody_else_reaches_a_teachers_question(desk, drafts, colleague, admin):
    for other in (colleague, admin):
        desk.force_login(other)
        assert desk.get(drafts[0].get_absolute_url()).status_code == 404
        assert desk.get(drafts[0].batch.get_absolute_url()).status_code == 404
        desk.post("/questions/review/", {"question": drafts[0].pk, "revision": 1, "approve": 1})
    assert statuses() == ["draft"] * 3


def offering(desk, wanted):
    for question in make(desk, count=100):
        screen = Screen(desk, question.get_absolute_url())
        # A list asks about a word's first sense.
        if question.item.sense == 1 and (swaps := wanted(screen["offer"], screen["item"])):
            return screen, swaps[0]
    raise AssertionError("nothing was offered")


def remade(desk, item):
    order = {
        "source": "words",
        "mix": "synonym",
        "class_level": item.level,
        "words": f"{item.target}（{item.reading}）",
        "seed": 1,
    }
    response = desk.post(desk.post("/questions/make/", order).url)
    return Question.objects.latest("pk").item if response.status_code == 302 else None


def test_a_swapped_distractor_is_not_offered_again(desk, colleague):
    screen, swap = offering(desk, lambda offer, item: offer.rows[item.answer - 1].swaps)
    old = screen["item"]
    gone = old.options[old.answer - 1]
    assert screen.press(swap=swap.id)["item"] == swap.item != old
    assert gone not in remade(desk, old).options
    desk.force_login(colleague)
    assert remade(desk, old).options == old.options


def test_a_swapped_key_becomes_the_key_of_the_next_batch(desk):
    screen, swap = offering(desk, lambda offer, item: offer.rows[item.answer].swaps)
    old = screen["item"]
    screen.press(swap=swap.id).press(approve=1)
    assert remade(desk, old).key.lemma == swap.item.key.lemma != old.key.lemma


def test_a_swapped_sentence_is_remembered_as_poor(desk, teacher):
    [question] = Question.objects.add(teacher, [factory.ITEMS[10]])
    screen = Screen(desk, question.get_absolute_url())
    assert screen.press(swap=screen["offer"].sentences[0].id)["item"].sentence != question.item.sentence
    assert feedback_of(teacher)["synonym"].bad_sentences == {(question.target, question.item.sentence)}


@pytest.mark.parametrize("fault", Question.Fault.values)
def test_a_rejected_question_does_not_come_again_unless_that_is_undone(desk, fault):
    question = next(question for question in make(desk) if question.item.sentence)
    screen = Screen(desk, question.get_absolute_url()).press(reject=fault)
    assert question.item not in [again.item for again in make(desk)]
    screen.press(undo=1)
    assert question.item in [again.item for again in make(desk)]


def test_undo_takes_back_a_change_of_tags_and_not_the_step_before(screen):
    screen.press(approve=1).edit(tags="第3課").press(undo=1)
    assert statuses().count("approved") == 1 and not Question.objects.exclude(tags=None).exists()


def test_every_version_is_listed(desk, drafts, teacher):
    for number in range(25):
        drafts[0].revise(replace(drafts[0].item, meaning=str(number)), teacher)
    assert len(Screen(desk, drafts[0].get_absolute_url())["versions"]) == 26


def test_all_that_are_said_to_be_ready_are_printed(desk, teacher):
    factory.questions(teacher, 2)
    factory.questions(teacher, 230, status="draft")
    screen = Screen(desk, "/questions/review/").press(rest=1)
    assert "230 questions are ready" in screen.page.text
    assert (
        desk.get(f"/questions/bank/export/?{screen['queue'].approved_query}").text.count("item-number") == 230
    )
