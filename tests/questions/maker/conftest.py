import pytest
from django.conf import settings

from embeddings import starter
from lexicon import store
from quizgen.questions.maker.maker import Maker


@pytest.fixture(scope="session")
def maker():
    return Maker(store.load(settings.CACHE_DIR), starter.vectors(), starter.vectors())


@pytest.fixture(scope="session")
def word(maker):
    return lambda text, reading="": maker.lexicon.find(text, reading)[0]
