import pytest
from django.conf import settings

from embeddings import starter
from lexicon.dictionary import store
from quizgen.maker.maker import Maker


@pytest.fixture(scope="session")
def maker():
    return Maker(store.load(settings.CACHE_DIR), starter.vectors(), starter.vectors())


@pytest.fixture(scope="session")
def word(maker):
    return lambda text, reading="": maker.lexicon.find(text, reading)[0]
