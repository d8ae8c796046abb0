from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from quizgen.accounts import first_admin
from quizgen.accounts.models import Invitation, User
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def account(username, password=PASSWORD):
    return {"name": "佐藤", "username": username, "password1": password, "password2": password}


def logged_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def invite(client, admin):
    client.force_login(admin)
    return client.post("/people/", {"name": "佐藤", "role": "teacher"}).context["link"]


def test_the_first_link_makes_one_admin_and_then_ends(client):
    path = first_admin.path()
    assert client.get(path).status_code == 200
    client.post(path, account("sato"))
    assert logged_in(client).is_admin
    assert first_admin.path() is None
    assert Client().post(path, account("second")).status_code == 404
    assert User.objects.count() == 1


def test_a_guessed_first_link_makes_nobody(client):
    assert client.post("/welcome/" + "0" * 32 + "/", account("sato")).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["short1", "password", "8302918475", "sato-hanako"])
def test_a_weak_password_is_refused(client, password):
    response = client.post(first_admin.path(), account("sato-hanako", password))
    assert "password2" in response.context["form"].errors
    assert not User.objects.exists()


def test_a_username_is_found_in_any_case_and_width(client, teacher):
    client.post("/login/", {"username": "Ｔeacher ", "password": PASSWORD})
    assert logged_in(client) == teacher


def test_an_invitation_makes_one_teacher(client, admin):
    link = invite(client, admin)
    invited = Client()
    invited.post(link, {**account("sato"), "role": "admin"})
    assert logged_in(invited).role == "teacher"
    assert Client().post(link, account("second")).status_code == 404


def test_a_taken_username_does_not_spend_the_invitation(client, admin):
    link = invite(client, admin)
    assert "username" in Client().post(link, account("ADMIN")).context["form"].errors
    assert Client().get(link).status_code == 200


def test_an_expired_or_withdrawn_invitation_is_refused(client, admin):
    expired = invite(client, admin)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    withdrawn = invite(client, admin)
    client.post(reverse("accounts:withdraw", args=[Invitation.objects.open().get().pk]))
    assert [Client().get(link).status_code for link in (expired, withdrawn)] == [404, 404]


def test_a_reset_link_works_once_and_ends_old_sessions(client, admin, teacher):
    old = Client()
    old.force_login(teacher)
    client.force_login(admin)
    link = client.post(reverse("accounts:reset_link", args=[teacher.pk])).context["link"]
    forgetful = Client()
    forgetful.post(forgetful.get(link).url, {"new_password1": "hashire-9", "new_password2": "hashire-9"})
    assert logged_in(forgetful).check_password("hashire-9")
    assert Client().get(link).status_code == 404
    assert old.get("/account/").status_code == 302


def test_a_reset_link_turns_a_guest_into_an_account(client):
    guest = User.objects.create_user("guest:1", name="Mai", is_guest=True)
    client.post(client.get(guest.reset_path()).url, account("mai"))
    guest.refresh_from_db()
    assert (logged_in(client), guest.username, guest.is_guest) == (guest, "mai", False)


def test_a_guest_makes_an_account_and_stays_logged_in(client):
    guest = User.objects.create_user("guest:1", name="Mai", is_guest=True)
    client.force_login(guest)
    response = client.post("/account/", account("mai"), follow=True)
    assert (response.context["user"], response.context["user"].is_guest) == (guest, False)


def test_changing_a_password_needs_the_old_one(client, teacher):
    client.force_login(teacher)
    new = {"new_password1": "hashire-9", "new_password2": "hashire-9"}
    client.post("/account/password/", {"old_password": "wrong", **new})
    assert logged_in(client).check_password(PASSWORD)
    client.post("/account/password/", {"old_password": PASSWORD, **new})
    assert logged_in(client).check_password("hashire-9")
    assert client.get("/account/").status_code == 200


def test_only_an_admin_manages_people(client, teacher, learner):
    client.force_login(teacher)
    assert client.get("/people/").status_code == 403
    assert client.post(reverse("accounts:reset_link", args=[learner.pk])).status_code == 403
    assert client.post(reverse("accounts:access", args=[teacher.pk]), {"role": "admin"}).status_code == 403


def test_an_admin_disables_a_teacher_but_not_themselves(client, admin, teacher):
    session = Client()
    session.force_login(teacher)
    client.force_login(admin)
    client.post(reverse("accounts:access", args=[teacher.pk]), {"active": "no"})
    assert session.get("/account/").status_code == 302
    assert client.post(reverse("accounts:access", args=[admin.pk]), {"active": "no"}).status_code == 404
    assert "Disabled" in client.get("/people/").text
