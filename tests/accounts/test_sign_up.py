from django.test import Client

from quizgen.accounts import throttle
from quizgen.accounts.models import User
from tests.classroom.helpers import client_of
from tests.conftest import PASSWORD


def sign_up(name, address="192.0.2.1"):
    data = {"name": name, "username": name, "password1": PASSWORD, "password2": PASSWORD, "role": "admin"}
    return Client(REMOTE_ADDR=address).post("/sign-up/", data)


def test_a_stranger_signs_up_as_a_learner_only_while_an_admin_allows_it(admin, client):
    outcomes = []
    for number, is_open in enumerate([None, "yes", "no"]):
        if is_open:
            client_of(admin).post("/people/sign-up/", {"open": is_open})
        outcomes.append((sign_up(f"mai{number}").status_code, "/sign-up/" in client.get("/login/").text))
    assert outcomes == [(404, False), (302, True), (404, False)]
    assert User.objects.exclude(pk=admin.pk).get().role == "learner"


def test_sign_ups_are_limited_for_an_address_and_for_the_site(admin, monkeypatch):
    monkeypatch.setattr(throttle, "SIGN_UPS_PER_ADDRESS", 2)
    monkeypatch.setattr(throttle, "SIGN_UPS", 3)
    client_of(admin).post("/people/sign-up/", {"open": "yes"})
    codes = [sign_up(f"mai{n}", f"192.0.2.{host}").status_code for n, host in enumerate([1, 1, 1, 2, 3])]
    assert (codes, User.objects.count()) == ([302, 302, 429, 302, 429], 4)
