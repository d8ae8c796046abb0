import pytest

from embeddings import starter


@pytest.fixture
def model(db):
    return starter.install()


@pytest.fixture
def desk(client, teacher, model):
    """A teacher who has logged in, on a fresh install."""
    client.force_login(teacher)
    return client
