import pytest

from quizgen.questions.models import Question
from tests.questions import factory
from tests.questions.views.test_review import Screen


@pytest.fixture
def screen(desk, teacher):
    [question] = factory.questions(teacher, 1, status="draft")
    return Screen(desk, question.get_absolute_url())


def correct(screen):
    return screen.press(reading=screen["offer"].guesses[0].corrections[0].id)


def test_a_sure_sentence_points_nothing_out(screen):
    assert "Check the reading" not in screen.edit(sentence="辛いカレーの【準備】をした。").page.text


def test_a_guess_is_pointed_out(screen):
    assert "Check the reading" in screen.edit(sentence="【準備】をしたが、辛いね。").page.text


def test_a_click_puts_a_reading_right_and_settles_it(screen):
    correct(screen.edit(sentence="【準備】をしたが、辛いね。"))
    assert ("辛《から》" in Question.objects.get().item.stem.marked_after, screen["offer"].guesses) == (
        True,
        [],
    )


def test_the_editor_settles_it_too(screen):
    assert screen.edit(sentence="【準備】をしたが、辛(から)いね。")["offer"].guesses == []


def test_a_correction_can_be_undone(screen):
    correct(screen.edit(sentence="【準備】をしたが、辛いね。")).press(undo=1)
    assert "辛《つら》" in Question.objects.get().item.stem.marked_after


def test_one_click_corrects_every_option_that_repeats_the_guess(screen):
    correct(screen.edit(option1="用意は辛いね。", option2="休みは辛いね。"))
    assert all("辛《から》" in option.marked for option in Question.objects.get().item.options[:2])


def test_the_explanation_follows_a_corrected_target(screen):
    correct(screen.edit(sentence="これは【辛い】ね。", word="辛い"))
    assert Question.objects.get().item.reading == "からい"


def test_a_correction_that_no_longer_applies_does_nothing(screen):
    assert screen.press(reading="辛い つら から")["conflict"]
