"""The exams are on 準備, whose key is 用意."""

import pytest
from django.apps import apps

from quizgen.classroom.models import Classroom
from quizgen.study import words
from quizgen.study.models import ProblemReport
from tests.classroom.helpers import Sitter, client_of, control, minutes, publish
from tests.study.helpers import URL, assign


@pytest.mark.parametrize("by_link", [False, True])
def test_an_exam_s_word_is_neither_asked_nor_explained_until_its_release(student, classroom, by_link):
    student.choose(assign(classroom, "準備\n用意\n支度"))
    exam = publish(classroom.teacher, 1, mode="exam", classroom=None if by_link else classroom)
    student.go_on()
    for _ in range(15):
        assert student.answer()
        assert "準備" not in student.page.text
    control(exam, "close")
    control(exam, "release")
    assert student.turn().word == "準備"


def test_a_question_that_was_dealt_before_an_exam_opened_gets_no_feedback(student, classroom):
    turn = student.choose(assign(classroom, "準備")).turn()
    publish(classroom.teacher, 1, mode="exam", classroom=classroom)
    assert student.send(turn).status_code == 302
    assert (student.turn(), student.user.cards.count()) == (None, 0)


def test_another_class_s_exam_holds_nothing_back(student, classroom, teacher):
    publish(teacher, 1, mode="exam", classroom=Classroom.objects.create(teacher=teacher, name="3A"))
    assert student.choose(assign(classroom, "準備")).turn().word == "準備"


def test_a_miss_in_a_practice_makes_no_card_while_an_exam_guards_its_word(student, classroom, teacher):
    exam = publish(teacher, 1, mode="exam", classroom=classroom)
    Sitter(publish(teacher, 1), user=student.user).finish(False)
    assert (student.turn(), student.user.cards.count()) == (None, 0)
    control(exam, "close")
    control(exam, "release")
    assert student.turn().word == "準備"


@pytest.mark.parametrize(
    ("bank", "delivery", "is_asked"),
    [
        ({"bank": "on"}, {}, True),
        ({}, {}, False),
        ({"bank": "on"}, {"mode": "exam", "opens_at": minutes(900)}, False),
    ],
)
def test_a_teacher_s_question_is_asked_only_if_they_allow_it_and_no_exam_has_it(
    student, classroom, teacher, bank, delivery, is_asked
):
    publish(teacher, 1, **delivery)
    turns = student.choose(assign(classroom, "準備", **bank)).go_on().finish(3)
    assert [bool(turn.version) for turn in turns] == [is_asked, False, False]


def families(student):
    return {words.family(turn.item) for turn in student.go_on().finish(14)}


def test_a_report_withdraws_the_question_for_its_learner_and_an_admin_does_for_all(student, classroom, admin):
    student.choose(assign(classroom, "たちまち"))
    while (turn := student.go_on().answer()).kind != "cloze":
        pass
    for _ in range(2):
        student.client.post(f"{URL}{turn.pk}/report/", {"note": "二つ正しい"})
    assert words.family(turn.item) not in families(student)
    desk = client_of(admin)
    assert desk.get("/reports/").text.count("二つ正しい") == 1
    assert "二つ正しい" in student.client.get(f"/learners/{student.user.pk}/export/").text
    page = desk.post("/reports/", {"withdraw": ProblemReport.objects.get().pk}, follow=True)
    assert "No report is waiting" in page.text
    ProblemReport.objects.all().delete()
    assert words.family(turn.item) not in families(student)
    desk.post("/reports/", {"restore": page.context["withdrawn"][0].pk})
    student.user.turns.all().delete()
    assert words.family(turn.item) in families(student)


def test_erasure_takes_all_that_was_studied_and_leaves_a_nameless_flag(student, admin):
    turn = student.choose("N3").answer()
    student.user.study_reports.create(family=1, data=turn.data, settled=True)
    student.client.post("/learn/study/placement/", follow=True)
    student.client.post(f"{URL}{turn.pk}/report/", {"note": "マイです"})
    desk = client_of(admin)
    desk.post(f"/learners/{student.user.pk}/erase/")
    left = [model for model in apps.get_app_config("study").get_models() if model.objects.exists()]
    assert (left, list(ProblemReport.objects.values_list("learner", "note"))) == (
        [ProblemReport],
        [(None, "")],
    )
    assert "An erased account" in desk.get("/reports/").text
    page = desk.post("/reports/", {"withdraw": ProblemReport.objects.get().pk}, follow=True)
    assert len(page.context["withdrawn"]) == 1


def test_an_exam_s_wrong_options_are_held_back_like_its_key(student, classroom):
    item = publish(classroom.teacher, 1, mode="exam", classroom=classroom).questions.get().item
    options = {option.lemma or option.text for option in item.options}
    student.choose(assign(classroom, "\n".join([*options, "果物"])))
    assert {turn.word for turn in student.finish()} == {"果物"}
