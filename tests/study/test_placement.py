import io
import json
import random
from dataclasses import replace
from datetime import timedelta

import girth
import numpy as np
import pytest
from django.core.management import call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from scipy.special import expit

from jobs.models import Job
from lexicon.dictionary.words import LEVELS
from quizgen.accounts.models import User
from quizgen.questions import making
from quizgen.questions.models import Question
from quizgen.study import words
from quizgen.study.models import Difficulty, PlacementTurn
from quizgen.study.placement import adaptive, rasch, sitting, upkeep
from quizgen.study.placement.rasch import Belief, Estimate, Response
from tests.classroom.attempts.test_secrecy import quiz_of
from tests.classroom.helpers import client_of, publish, sat
from tests.questions.factory import ITEMS
from tests.study.helpers import Student

START, URL = "/learn/study/placement/", "/learn/study/placement/question/"


def sit(student, known_levels, most=adaptive.LENGTH):
    student.client.post(START)
    turns, page = [], student.client.get(URL)
    while page.status_code == 200 and len(turns) < most:
        turns.append(turn := page.context["turn"])
        pick = turn.item.answer if turn.level in LEVELS[:known_levels] else "none"
        page = student.client.post(URL, {"turn": turn.pk, "pick": pick})
    return turns


def test_learners_are_placed_in_order_and_their_teacher_gets_the_table(student, classroom):
    others = [
        Student(User.objects.create(username=name, name=name)) for name in ("=novice", "expert", "absent")
    ]
    classroom.learners.add(*(one.user for one in others))
    turns = sit(student, 3)
    sit(others[0], 0), sit(others[1], 5)
    assert len({turn.word for turn in turns}) == len(turns) == 25
    assert {len(turn.item.options) for turn in turns} == {rasch.OPTIONS}
    desk, url = client_of(classroom.teacher), f"/classes/{classroom.pk}/placement/"
    expert, middle, novice, absent = (result for _, result, _ in desk.get(url).context["rows"])
    assert (str(expert), str(novice), absent) == ("N1", "N5", None) and middle.levels[1] in ("N3", "N2")
    assert (
        novice.vocabulary[2]
        < middle.vocabulary[0]
        < middle.vocabulary[1]
        < middle.vocabulary[2]
        < expert.vocabulary[1]
    )
    book = CalamineWorkbook.from_filelike(io.BytesIO(desk.get(url + "download/").content))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [(row[1], row[5]) for row in rows[1:]] == [
        ("expert", "N1"),
        ("learner", str(middle)),
        ("=novice", "N5"),
        ("absent", ""),
    ]
    (exported,) = student.client.get(f"/learners/{student.user.pk}/export/").json()["placements"]
    assert (exported["levels"], len(exported["answers"])) == (middle.levels, 25)
    assert {turn.word for turn in sit(student, 3)}.isdisjoint(turn.word for turn in turns)


def test_a_test_is_carried_on_and_an_answer_counts_once(student):
    (first,) = sit(student, 5, most=1)
    student.client.post(START)
    again = student.client.post(URL, {"turn": first.pk, "pick": "none"}).context["turn"]
    assert (again.number, student.client.get(URL).context["turn"]) == (2, again)
    assert list(PlacementTurn.objects.values_list("is_right", flat=True)) == [True, None]


def test_it_asks_no_word_of_a_withheld_exam(student, classroom, teacher):
    sit(student, 5, most=0)
    waiting = PlacementTurn.objects.get()
    examined = replace(ITEMS[0], target=waiting.word, entry=waiting.entry)
    quiz_of(teacher, Question.objects.add(teacher, [examined]), mode="exam", classroom=classroom)
    assert waiting.word not in {turn.word for turn in sit(student, 3)}


def test_the_pool_has_as_many_items_of_each_level(student):
    pool = sitting.pool(making.maker_behind(None)).values()
    by_level = [[one.prior for one in pool if one.item.level == level] for level in LEVELS]
    assert set(map(len, by_level)) == {adaptive.POOL_A_LEVEL}
    assert (np.diff(np.mean(by_level, axis=1)) > 1).all() and (np.std(by_level, axis=1) > 0.1).all()


@given(st.lists(st.tuples(st.floats(-1, 7), st.booleans()), max_size=24), st.floats(-1, 7))
def test_a_right_answer_never_places_lower_than_a_wrong_one(earlier, difficulty):
    responses = [Response(Estimate(value), right) for value, right in earlier]
    wrong, right = (Belief.after([*responses, Response(Estimate(difficulty), one)]) for one in (False, True))
    assert wrong.ability <= right.ability and wrong.interval[0] < wrong.ability < wrong.interval[1]


def test_fitting_finds_true_difficulties_from_wrong_priors_and_agrees_with_girth():
    rng = np.random.default_rng(1)
    true, abilities = rng.normal(3.5, 1, 20), rng.normal(3.5, 1, 400)
    people, items = np.indices((400, 20)).reshape(2, -1)
    right = rng.random(8000) < 0.25 + 0.75 * expit(abilities[people] - true[items])
    answers = rasch.Answers(people, items, right, np.zeros_like(right), np.full(8000, 4))
    ours = np.array(rasch.fit(np.full(20, 3.5), answers))[:, 0]
    theirs = girth.rasch_mml(right.reshape(400, 20).T.astype(int))["Difficulty"]
    assert np.std(ours - true) < 0.3 and np.corrcoef(ours, theirs)[0, 1] > 0.98


def test_answers_to_two_teachers_copies_add_up_and_replace_the_guess_in_review(
    student, teacher, colleague, capsys
):
    def card():
        call_command("calibrate", "--json")
        assert json.loads(capsys.readouterr().out)["items"] == 4
        return client_of(teacher).get(teacher.questions.order_by("pk")[0].get_absolute_url()).text

    rng, pages = random.Random(1), []
    for owner in (teacher, colleague):
        quiz = publish(owner, 4)
        for number in range(15):
            sat(quiz, str(number), [rng.choice([1, 2, 3]), 1, 2, 3])
        pages.append(card())
    assert "<b>3 / 5</b></span>" in pages[0] and "<b>5 / 5</b> from 30 answers" in pages[1]
    hard, easy = (Difficulty.objects.get(pk=words.fingerprint(item)) for item in ITEMS[:2])
    assert hard.value > easy.value + 1


@pytest.mark.parametrize(("learners", "runs"), [(1, 0), (3, 1)])
def test_the_worker_learns_again_only_after_enough_new_answers(teacher, travel, learners, runs):
    quiz = publish(teacher, 10)
    for number in range(learners):
        sat(quiz, str(number), [0] * 10)
    upkeep.start_if_due()
    started = list(Job.objects.all())
    Job.objects.update(status="done")
    travel(timezone.now() + timedelta(hours=2))
    upkeep.start_if_due()
    assert (len(started), list(Job.objects.all())) == (runs, started)


def test_a_retake_leaves_the_result_in_view_and_can_be_dropped(student):
    sit(student, 0)
    first = student.user.placements.get()
    sit(student, 5, most=2)
    page = student.client.get(START)
    assert "Study N5" in page.text and "Carry on (3 of 25)" in page.text
    for pk in (page.context["running"].pk, first.pk):
        page = student.client.post(START, {"drop": pk}, follow=True)
    assert list(student.user.placements.all()) == [first] and "Take the test again" in page.text
