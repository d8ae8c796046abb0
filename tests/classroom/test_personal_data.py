import pytest
from django.apps import apps
from django.core import serializers

from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import Attempt, Classroom
from tests.classroom.helpers import Sitter, client_of, publish, results, sat
from tests.study.helpers import cards


@pytest.fixture
def sitter(teacher):
    quiz = publish(teacher, shuffle_questions=False)
    sitter = Sitter(quiz, "Wanjiru")
    Classroom.objects.create(teacher=teacher, name="2B").learners.add(sitter.user)
    lifecycle.give_extra_time(quiz, sitter.user, 5)
    sitter.client.post(sitter.url("report"), {"position": 0, "note": "Wanjiru thinks this is wrong"})
    sitter.finish(True, False)
    cards(sitter.user)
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


@pytest.fixture(params=["exam", "class"])
def asked(request, teacher, learner):
    """The address at which a learner with results that the school holds has asked to be erased."""
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(learner)
    settings = {"mode": "exam"} if request.param == "exam" else {"classroom": classroom}
    Sitter(publish(teacher, **settings), user=learner).finish(False)
    url = f"/learners/{learner.pk}/erase/"
    assert "gone to the admin" in client_of(learner).post(url, follow=True).text
    return url


def test_erasing_an_exam_s_or_a_class_s_results_waits_for_an_admin(asked, admin, learner):
    assert Attempt.objects.exists()
    assert list(client_of(admin).get("/people/").context["leaving"]) == [learner]
    client_of(admin).post(asked)
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("who", ["admin", "learner"])
def test_a_request_for_erasure_can_be_declined_or_withdrawn(request, asked, admin, who):
    client_of(request.getfixturevalue(who)).post(asked, {"keep": ""})
    assert (Attempt.objects.count(), list(client_of(admin).get("/people/").context["leaving"])) == (1, [])


def test_namesakes_have_the_same_number_for_their_teacher_and_the_admin(teacher, admin):
    quiz, staff = publish(teacher), client_of(admin)
    first, second = (sat(quiz, "Mai", [0, 1, 2]).learner for _ in range(2))
    for page in (results(quiz), staff.get("/people/")):
        assert all(f"Name only #{one.pk}<" in page.text for one in (first, second))
    assert f"#{second.pk} " in staff.get(f"/learners/{second.pk}/erase/").text
    assert list(staff.get("/people/", {"q": f"#{second.pk}"}).context["learners"]) == [second]
