import re
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from quizgen.items.kinds import KINDS
from quizgen.study import words
from quizgen.study.day import Day
from quizgen.study.models import Turn
from quizgen.study.templatetags import tasks
from tests.classroom.helpers import client_of
from tests.questions import computing
from tests.study.helpers import URL, Student, assign


def later(days):
    return timezone.now() + timedelta(days=days)


@pytest.mark.parametrize("level", ["N5", "N1"])
def test_a_day_of_a_level_ends_at_the_goal_and_can_go_on(student, level):
    turns = student.choose(level, goal=10).finish()
    assert len({turn.name for turn in turns}) == len(turns) == 10
    assert {(turn.level, turn.item.origin, turn.is_new) for turn in turns} == {(level, "wordbook", True)}
    assert "goal is met" in student.client.get(URL).text
    assert len(student.go_on().finish(3)) == 3


def test_the_next_day_mixes_due_words_with_new_ones_in_other_kinds(student, travel):
    first = {turn.name: turn.kind for turn in student.choose("N3", goal=10).finish()}
    travel(later(5))
    turns = student.finish()
    assert [turn.is_new for turn in turns[:6]] == [False, False, True] * 2
    assert all(first[turn.name] != turn.kind for turn in turns if not turn.is_new)


def test_a_backlog_holds_new_words_back(student, travel):
    student.choose("N3", goal=10).go_on().finish(26)
    travel(later(5))
    assert not any(turn.is_new for turn in student.finish(6))


def test_a_missed_word_comes_back_the_same_day_and_is_rated_once(student):
    missed = student.choose("N4").answer(right=False)
    before = student.card(missed).memory
    turns = student.finish(7)
    assert [turn.name == missed.name for turn in turns] == [False] * 4 + [True, False, False]
    assert words.fingerprint(turns[4].item) != words.fingerprint(missed.item)
    assert student.card(missed).memory == before


def test_a_question_stays_until_it_is_answered_and_its_first_answer_counts(student):
    turn, other_tab = student.choose("N2").turn(), Student(student.user)
    assert other_tab.turn() == turn
    student.send(turn, right=False)
    assert not other_tab.send(turn, right=True).context["marked"].is_right
    assert (student.card(turn).reviews, Day(student.user).done) == (1, 1)


@pytest.mark.parametrize("pick", ["", "4", "-1", "１", "9" * 30])
def test_an_answer_that_is_no_option_is_not_taken(student, pick):
    turn = student.choose("N2").turn()
    assert student.client.post(URL, {"turn": turn.pk, "pick": pick}).status_code == 302
    assert student.turn() == turn


def test_nobody_answers_another_s_question(student, teacher):
    turn = student.choose("N2").turn()
    assert Student(teacher).send(turn).status_code == 302
    assert student.turn() == turn


def test_the_page_is_the_same_wherever_the_key_is(student):
    turn, pages = student.choose("N3").turn(), set()
    for answer in range(4):
        Turn.objects.update(data=turn.data | {"answer": answer, "meaning": str(answer)}, accepted=1 << answer)
        pages.add(re.sub(r"\w{64}", "", student.client.get(URL).text))
    assert len(pages) == 1


def test_feedback_has_a_translated_sentence_and_the_options_meanings_in_every_kind(student, classroom):
    student.choose(assign(classroom, "準備")).go_on()
    kinds = set()
    for _ in range(14):
        turn, page = student.answer(), student.page.text
        kinds.add(turn.kind)
        assert 'class="translation"' in page or 'class="example"' in page
        if turn.kind not in ("reading", "spelling"):
            assert page.count('class="gloss"') == 4
    assert kinds >= {"reading", "cloze", "synonym", "meaning"}
    assert Turn.objects.exclude(data=None).count() == 5


def test_a_field_s_sentences_are_asked_in_dictionary_kinds_only_and_while_it_is_shared(student, monkeypatch):
    model = computing.install(monkeypatch)
    turns = student.choose(f"field-{model.pk}").go_on().finish(15)
    own = {turn.kind for turn in turns if turn.item.origin != "wordbook"}
    assert own <= {"reading", "spelling", "meaning"} and len(turns) == 15
    assert {turn.word for turn in turns} <= set(computing.SENTENCES)
    assert any(turn.item.origin == "corpus" for turn in turns)
    type(model).objects.filter(pk=model.pk).update(for_teachers=False)
    assert all(turn.item.origin != "corpus" for turn in student.finish(10))


def test_progress_counts_known_words_the_streak_and_the_weakest_kind(student, travel):
    def progress():
        return student.client.get("/learn/study/").context["progress"]

    student.choose("N5", goal=10).finish()
    assert (progress().known, progress().learning, progress().streak) == (0, 10, 1)
    travel(later(3))
    assert (progress().levels[0].due, progress().streak) == (10, 0)
    student.choose("review").finish()
    travel(later(1))
    assert (progress().known, progress().streak) == (10, 1)
    student.choose("N5").answer(right=False)
    assert progress().streak == 2
    assert [(day.answers, day.right) for day in progress().trend[-3:]] == [(0, 0), (10, 10), (1, 0)]
    Turn.objects.update(kind="cloze")
    Turn.objects.filter(pk__in=Turn.objects.order_by("-pk").values("pk")[:2]).update(kind="usage")
    assert [(kind.label, kind.percent) for kind in progress().kinds] == [("Usage", 50), ("Cloze", 100)]
    student.user.cards.filter(is_known=False).update(level="")
    page = student.client.get("/learn/study/").text
    assert "Other words" in page and page.count('class="bar"') == 1


def test_an_admin_studies_and_exports_their_own(student, admin):
    turn = Student(admin).choose("N1").answer()
    data = client_of(admin).get(f"/learners/{admin.pk}/export/").json()
    assert (data["study_plan"]["source"], data["daily_review_answers"][0]["word"]) == ("N1", turn.word)


def test_a_word_comes_back_in_another_sentence(student, classroom):
    turns = student.choose(assign(classroom, "準備")).go_on().finish(6)
    said = [turn.item.stem.translation for turn in turns]
    assert len(said) == 6 and all(one != after for one, after in pairwise(said) if one)


def test_every_kind_says_in_english_what_it_asks(student):
    assert tasks.TASKS.keys() == KINDS.keys()
    line = tasks.task(student.choose("N5").turn().item)
    assert line in student.client.get("/learn/review/").text
    assert 'class="task"' not in student.client.get("/learn/review/", headers={"Accept-Language": "ja"}).text
