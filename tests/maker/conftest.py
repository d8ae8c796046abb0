import pytest

from embeddings import starter
from lexicon.lookup import Written, look_up
from quizgen.maker.maker import Maker
from quizgen.questions import making


@pytest.fixture(scope="session")
def maker(lexicon):
    return Maker(lexicon, starter.vectors(), starter.vectors())


@pytest.fixture(scope="session")
def lexicon():
    return making.lexicon()


@pytest.fixture(scope="session")
def word(lexicon):
    return lambda text, reading="": look_up(Written(text, reading), lexicon).best
