import os
import time
from pkgutil import resolve_name
from types import SimpleNamespace

import pytest

from common import caching
from corpora.tokens import entries
from embeddings import models
from embeddings.refinement import thesaurus
from lexicon import wordbook
from lexicon.dictionary import editions, store
from quizgen import cache_upkeep
from quizgen.maker import indexes

OLD = "0123456789ab"
LEFT_OVER = [
    *(f"lexicon-{OLD}.sqlite3", f"lexicon-{OLD}.jsonl", f"thesaurus-{OLD}.json", f"targets-{OLD}.json"),
    *("starter-1a-2b-3c-4d/raw/model.json", "forms-sudachidict-core-20200101/text.npy"),
    ".unfinished-a1b2c3_d/lexicon",
]
NOT_OURS = [
    "lexicon-notes.jsonl",
    f"lexicon-{OLD}.sqlite3.bak",
    f"photos-{OLD}.json",
    "forms-2020/a",
    "starter-1",
]


@pytest.fixture
def folder(settings, tmp_path):
    settings.CACHE_DIR = tmp_path / "cache"
    return settings.CACHE_DIR


def write(*paths):
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def index(lexicon, model):
    indexes.kept("scale", list, SimpleNamespace(file=lexicon), wordbook.load(), SimpleNamespace(name=model))


def grow_old(folder):
    for path in folder.iterdir():
        os.utime(path, (time.time() - caching.UNUSED_SECONDS - 60,) * 2)


def test_only_our_own_files_that_this_release_has_no_use_for_go(folder, settings, monkeypatch):
    update = editions.Edition(editions.INSTALLED.created, "an update")
    monkeypatch.setattr(editions, "in_use", lambda _: update)
    lexicons = [store.location(folder, edition) for edition in (editions.INSTALLED, update)]
    write(*lexicons, entries.location(folder), models.bundled_location(), thesaurus.location(folder))
    write(*(folder / name for name in NOT_OURS))
    for lexicon in lexicons:
        index(lexicon, "one model")
        index(lexicon, "another")
    staying = set(folder.rglob("*"))
    write(*(folder / name for name in LEFT_OVER))
    index(folder / LEFT_OVER[0], "one model")
    grow_old(folder)
    assert cache_upkeep.prune in map(resolve_name, settings.UPKEEP)
    cache_upkeep.prune()
    assert set(folder.rglob("*")) == staying


def test_what_was_just_built_or_another_installation_uses_stays(folder):
    built, read, wanted, unused = (folder / f"lexicon-{digit * 12}.sqlite3" for digit in "1234")
    write(read, wanted, unused)
    grow_old(folder)
    for path in (built, read):
        caching.built(path, write)
    caching.prune(folder, "none of its own", [wanted])
    cache_upkeep.prune()
    assert set(folder.glob("lexicon-*")) == {built, read, wanted}
