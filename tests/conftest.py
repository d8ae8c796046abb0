import random

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from quizgen.accounts.models import User
from quizgen.classroom import arrangement, modes
from quizgen.questions import making

# Nothing may depend on how busy the machine is.
hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")

PASSWORD = "kumo-no-ito-7"


@pytest.fixture(autouse=True)
def _private_folders_and_quick_passwords(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.IMPORT_DIR = settings.DATA_DIR / "import"
    settings.IMPORT_DIR.mkdir(parents=True)
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    random.seed(0)
    monkeypatch.setattr(making, "new_seed", lambda: random.randrange(10**6))
    shuffler = random.Random(0)
    monkeypatch.setattr(modes, "_random", shuffler)
    monkeypatch.setattr(arrangement, "SystemRandom", lambda: shuffler)


def _user_fixture(name, role):
    @pytest.fixture(name=name)
    def user(db):
        return User.objects.create_user(name, password=PASSWORD, role=role)

    return user


_admin = _user_fixture("admin", "admin")
_teacher = _user_fixture("teacher", "teacher")
_colleague = _user_fixture("colleague", "teacher")
_learner = _user_fixture("learner", "learner")
