import pytest
from django.conf import settings

from lexicon.dictionary import store


@pytest.fixture(scope="session")
def lexicon():
    return store.load(settings.CACHE_DIR)
