import pytest
from django.apps import apps
from django.core import serializers

from quizgen.classroom import daily, sitting
from quizgen.classroom.models import Attempt, Classroom
from tests.classroom.helpers import Sitter, client_of, publish, sat


@pytest.fixture
def sitter(teacher):
    quiz = publish(teacher, shuffle_questions=False)
    sitter = Sitter(quiz, "Wanjiru")
    Classroom.objects.create(teacher=teacher, name="2B").learners.add(sitter.user)
    sitting.give_extra_time(quiz, sitter.user, 5)
    sitter.client.post(sitter.url("report"), {"position": 0, "note": "Wanjiru thinks this is wrong"})
    sitter.finish(True, False)
    daily.collect_misses(sitter.user)
    sat(quiz, "Somebody else", [0, 1, 2])
    return sitter


def whole_database():
    return "".join(serializers.serialize("json", model._default_manager.all()) for model in apps.get_models())


def test_an_export_holds_the_learner_s_data_and_nobody_else_s(sitter, admin):
    url = f"/learners/{sitter.user.pk}/export/"
    response = sitter.client.get(url)
    data = response.json()
    (attempt,) = data["attempts"]
    assert (data["name"], data["classes"], attempt["score"]) == ("Wanjiru", ["2B"], 1)
    assert [(one["right"], bool(one["chosen"])) for one in attempt["answers"]] == [(1, 1), (0, 1), (0, 0)]
    assert attempt["answers"][0]["report"] == "Wanjiru thinks this is wrong"
    assert [card["word"] for card in data["daily_review"]] == ["頑丈", "たちまち"]
    assert "Somebody" not in response.text
    assert client_of(admin).get(url).json() == data


@pytest.mark.parametrize("by_admin", [False, True])
def test_erasing_leaves_no_trace_and_keeps_the_others(sitter, admin, by_admin):
    client, url = client_of(admin) if by_admin else sitter.client, f"/learners/{sitter.user.pk}/erase/"
    assert "cannot be undone" in client.get(url).text
    assert "Wanjiru" in whole_database()
    assert "are erased" in client.post(url, follow=True).text
    assert "Wanjiru" not in whole_database()
    assert Attempt.objects.get().learner.name == "Somebody else"
    assert sitter.client.get("/learn/").status_code == 302


def test_nobody_else_exports_or_erases_a_learner(sitter, teacher, learner, admin):
    for client in map(client_of, (teacher, learner)):
        assert client.get(f"/learners/{sitter.user.pk}/export/").status_code == 404
        assert client.post(f"/learners/{sitter.user.pk}/erase/").status_code == 404
    assert client_of(admin).post(f"/learners/{teacher.pk}/erase/").status_code == 404


def test_a_teacher_lets_only_a_learner_of_theirs_alone_back_in(sitter, teacher, colleague):
    url = f"/learners/{sitter.user.pk}/reset/"
    assert "/reset/" in client_of(teacher).post(url).context["link"]
    assert client_of(colleague).post(url).status_code == 404
    Sitter(publish(colleague), client=sitter.client)
    assert "only an admin" in client_of(teacher).post(url, follow=True).text
