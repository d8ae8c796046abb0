import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from quizgen.accounts import codes, throttle
from quizgen.accounts.models import User
from quizgen.classroom.models import Attempt, Classroom
from tests.accounts.test_entry import account
from tests.classroom.helpers import Sitter, client_of, publish


@pytest.fixture
def classroom(teacher):
    return Classroom.objects.create(teacher=teacher, name="2B")


@given(st.text())
def test_whatever_is_typed_becomes_capitals_and_digits(typed):
    assert set(codes.normalised(typed)) <= set(codes.ALPHABET + "01ILO")


def test_a_code_is_found_as_a_japanese_keyboard_types_it(client, classroom):
    wide = "".join(chr(ord(char) + 0xFEE0) for char in classroom.code.lower())
    assert client.post("/join/", {"code": f" {wide[:3]}ー{wide[3:]}　"}).url == classroom.learner_path


def test_another_learner_s_name_opens_nothing_of_theirs(teacher):
    quiz = publish(teacher)
    real = Sitter(quiz, "Mai")
    real.finish(True, False, True)
    other = Sitter(quiz, "Mai")
    assert (other.user != real.user, other.score) == (True, 0)
    assert other.client.get(real.url("attempt")).status_code == 404
    assert not other.client.get("/learn/").context["history"]
    rows = client_of(teacher).get(f"/quizzes/{quiz.pk}/results/").context["learners"]
    assert [row.name for row in rows] == ["Mai", "Mai (2)"]


def test_the_same_form_sent_twice_makes_one_guest_and_one_attempt(teacher):
    quiz, first, second = publish(teacher), Client(), Client()
    data = {"name": "Mai", "visit": first.get(quiz.learner_path).context["form"]["visit"].value()}
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    assert first.post(quiz.learner_path, data).url == second.post(quiz.learner_path, data).url
    assert Client().post(quiz.learner_path, data).url != Attempt.objects.first().get_absolute_url()


@pytest.mark.parametrize("name", ["", "　 ", "\u200b", "x" * 81])
def test_a_name_is_needed(client, teacher, name):
    assert "name" in client.post(publish(teacher).learner_path, {"name": name}).context["form"].errors
    assert not Attempt.objects.exists()


def test_a_class_s_quiz_is_for_members_and_asks_others_for_the_code(client, teacher, learner, classroom):
    quiz = publish(teacher, classroom=classroom)
    for outsider in (client, client_of(learner)):
        page = outsider.post(quiz.learner_path, {"name": "Mai"})
        assert (page.status_code, quiz.title in page.text, classroom.code in page.text) == (403, False, False)
    door = client.post(f"/join/?next={quiz.learner_path}", {"code": classroom.code}).url
    assert client.post(door, {"name": "Mai"}).url == quiz.learner_path
    assert list(client.get("/learn/").context["waiting"]) == [quiz]
    assert Sitter(quiz, client=client).user.name == "Mai"


def test_joining_never_leads_to_another_site(client, classroom):
    assert client.post(f"{classroom.learner_path}?next=//elsewhere.example/", {"name": "Mai"}).url == "/"


def test_a_class_that_wants_accounts_takes_no_bare_name(client, teacher, classroom):
    Classroom.objects.update(allow_guests=False)
    client.post(classroom.learner_path, {"name": "Mai"})
    Sitter(publish(teacher)).client.post(classroom.learner_path)
    assert not classroom.learners.exists()
    client.post(reverse("classroom:sign_up", args=[classroom.token]), {**account("mai"), "role": "admin"})
    assert list(classroom.learners.values_list("username", "role")) == [("mai", "learner")]


def test_a_closed_class_or_an_old_code_lets_nobody_in(client, teacher, classroom):
    sign_up = reverse("classroom:sign_up", args=[classroom.token])
    Classroom.objects.update(open_to_join=False)
    assert "takes no new learners" in client.post(classroom.learner_path, {"name": "Mai"}).text
    assert client.post(sign_up, account("mai")).status_code == 403
    client_of(teacher).post(f"/classes/{classroom.pk}/code/")
    assert [client.get(url).status_code for url in (classroom.learner_path, sign_up)] == [404, 404]
    assert "No class or quiz" in client.post("/join/", {"code": classroom.code}).text
    assert User.objects.count() == 1


def test_a_removed_learner_keeps_results_but_starts_nothing(teacher, learner, classroom):
    classroom.learners.add(learner)
    quiz = publish(teacher, classroom=classroom)
    sitter = Sitter(quiz, user=learner)
    sitter.finish(True)
    staff = client_of(teacher)
    staff.post(f"/classes/{classroom.pk}/remove/{learner.pk}/")
    assert sitter.client.post(quiz.learner_path).status_code == 403
    assert "has quizzes" in staff.post(f"/classes/{classroom.pk}/delete/", follow=True).text
    assert sitter.score == 1


def test_one_guesser_is_stopped_while_classmates_at_the_same_address_join(client, classroom):
    statuses = [client.post("/join/", {"code": "000000"}).status_code for _ in range(30)]
    assert statuses == [200] * 10 + [429] * 20
    assert client.post("/join/", {"code": classroom.code}).status_code == 429
    for classmate in (Client() for _ in range(40)):
        assert classmate.post("/join/", {"code": "000000"}).status_code == 200
        assert classmate.post("/join/", {"code": classroom.code}).status_code == 302


def test_guesses_without_cookies_are_stopped_and_links_still_work(classroom, monkeypatch):
    monkeypatch.setattr(throttle, "CODES_PER_ADDRESS", 5)
    assert [Client().post("/join/", {"code": "000000"}).status_code for _ in range(6)] == [200] * 5 + [429]
    assert Client().post(classroom.learner_path, {"name": "Mai"}).status_code == 302
