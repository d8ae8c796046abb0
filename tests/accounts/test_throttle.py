import pytest
from django.test import Client
from django.utils import timezone

from quizgen.accounts import throttle
from quizgen.accounts.models import Failure
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def log_in(username, password=PASSWORD, client=None, address="127.0.0.1"):
    data = {"username": username, "password": password}
    return (client or Client()).post("/login/", data, REMOTE_ADDR=address).status_code


def test_guessing_one_account_is_stopped_for_a_while(teacher):
    assert [log_in("Teacher", "guess") for _ in range(11)] == [200] * 10 + [429]
    assert log_in("teacher") == 429
    Failure.objects.update(expires_at=timezone.now())
    assert log_in("teacher") == 302
    assert not Failure.objects.exists()


def test_classmates_behind_the_guesser_s_address_still_log_in(teacher, learner):
    for number in range(throttle.CROWDED_ADDRESS):
        log_in(f"pupil{number}", "guess")
    assert [log_in("teacher", "guess") for _ in range(3)] == [200, 200, 429]
    assert [log_in("learner", "typo"), log_in("learner")] == [200, 302]


def test_guesses_cannot_lock_a_teacher_out_of_their_own_browser(teacher):
    own = Client()
    log_in("teacher", client=own)
    own.post("/logout/")
    for _ in range(11):
        log_in("teacher", "guess")
    assert log_in("teacher", client=own) == 302


def test_a_browser_known_for_one_account_earns_nothing_for_another(teacher, learner):
    own = Client()
    log_in("learner", client=own)
    for _ in range(10):
        log_in("teacher", "guess")
    assert log_in("teacher", client=own) == 429


def test_guesses_from_many_addresses_add_up(teacher):
    for number in range(throttle.PER_ACCOUNT):
        assert log_in("teacher", "guess", address=f"192.0.2.{number}") == 200
    assert log_in("teacher", "guess", address="192.0.2.200") == 429
