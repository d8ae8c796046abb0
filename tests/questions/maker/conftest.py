import pytest
from django.conf import settings

from embeddings.models import BUNDLED_FOLDER
from embeddings.store import Vectors
from lexicon import store
from quizgen.questions.maker.maker import Maker


@pytest.fixture(scope="session")
def maker():
    return Maker(store.load(settings.CACHE_DIR), Vectors.open(BUNDLED_FOLDER))


@pytest.fixture(scope="session")
def word(maker):
    return lambda text, reading="": maker.lexicon.find(text, reading)[0]
