import itertools

import pytest

from common.progress import Progress
from corpora.importing import pipeline
from corpora.store import Store
from tests.corpora import wiki
from tests.corpora.wiki import CACHE


@pytest.fixture
def build(tmp_path):
    """Imports files, given as {name: bytes or text}, with no database."""
    numbers = itertools.count()

    def build_from(files, rules=None):
        folder = tmp_path / f"import{next(numbers)}"
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        pipeline.build([folder / name for name in files], folder / "corpus", CACHE, Progress(), rules)
        return Store(folder / "corpus")

    return build_from


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    pipeline.build(wiki.write_dump(folder, sentences=4), folder / "corpus", CACHE, Progress())
    return Store(folder / "corpus")


@pytest.fixture
def corpus(db):
    return wiki.import_corpus(sentences=2)
