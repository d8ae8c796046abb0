import pytest
from django.utils import timezone

from quizgen.classroom import modes
from quizgen.classroom.attempts import saving
from quizgen.classroom.models import MAX_CHOICES_KEPT, Choice
from tests.classroom.helpers import Sitter, publish


@pytest.fixture
def third_mode(monkeypatch):
    monkeypatch.setitem(modes.MODES, "third", modes.Mode())
    return "third"


def test_a_new_mode_shows_no_key_unless_it_says_so(teacher, learner, third_mode):
    sitter = Sitter(publish(teacher, mode=third_mode), user=learner)
    assert sitter.send(0, 1).json() == {"pick": 1}
    assert sitter.client.get(sitter.url("attempt_state")).json()["answers"][0] == {"pick": 1}
    assert "rows" not in sitter.finish().context


def test_a_new_mode_lets_no_answer_change_unless_it_says_so(teacher, learner, third_mode):
    sitter = Sitter(publish(teacher, mode=third_mode), user=learner)
    sitter.send(0, 1)
    assert sitter.send(0, 2).json() == {"pick": 1}


def test_every_choice_is_kept_with_the_server_s_time_whatever_the_device_says(teacher, learner):
    sitter = Sitter(publish(teacher, mode="exam", shuffle_options=False), user=learner)
    before = timezone.now()
    for given_at, pick in enumerate((2, 2, 0, 3), 1):
        sitter.send(0, pick, given_at)
    layout = sitter.attempt.answers.get(position=0).layout
    assert [layout.index(str(choice.option)) for choice in Choice.objects.all()] == [2, 0, 3]
    assert all(before <= choice.received_at <= timezone.now() for choice in Choice.objects.all())


def test_endless_changes_still_count_but_do_not_fill_the_database(teacher, learner):
    sitter = Sitter(publish(teacher, mode="exam"), user=learner)
    for number in range(MAX_CHOICES_KEPT + 5):
        sitter.send(0, number % 2)
    assert sitter.send(0, 3).json() == {"pick": 3}
    assert Choice.objects.count() == MAX_CHOICES_KEPT


def test_of_two_tabs_that_answer_a_practice_at_once_the_first_stands(teacher, learner, monkeypatch):
    sitter = Sitter(publish(teacher), user=learner)
    write = saving._write

    def other_tab_first(*arguments):
        monkeypatch.setattr(saving, "_write", write)
        sitter.send(0, 1)
        return write(*arguments)

    monkeypatch.setattr(saving, "_write", other_tab_first)
    assert sitter.send(0, 2).json()["pick"] == 1
    assert Choice.objects.count() == 1
