"""The quick ways to read the dictionaries give what the plain ways do."""

import errno
import shutil
from pathlib import Path

import numpy as np
import pytest

from embeddings import starter
from embeddings.store import UnitRows, Vectors
from lexicon import ruby, wordbook
from lexicon.dictionary.store import Lexicon
from quizgen.maker import indexes
from quizgen.maker.sentences import written


@pytest.fixture
def own_cache(lexicon, tmp_path):
    return Lexicon(shutil.copy(lexicon.file, tmp_path / "lexicon-a.sqlite3"), is_update=False)


def test_an_index_is_made_once_and_again_when_what_it_is_made_from_changes(own_cache, tmp_path, monkeypatch):
    runs = iter(range(10))

    def kept(lexicon=own_cache, book=None, model=None):
        return indexes.kept("runs", lambda: next(runs), lexicon, book or wordbook.load(), model)

    assert [kept(), kept()] == [0, 0]
    updated = Lexicon(shutil.copy(own_cache.file, tmp_path / "lexicon-b.sqlite3"), is_update=False)
    assert [kept(lexicon=updated), kept(book=wordbook.Wordbook())] == [1, 2]
    assert [kept(model=one) for one in (starter.vectors(), starter.vectors().raw, starter.vectors())] == [
        3,
        4,
        3,
    ]
    monkeypatch.setattr(indexes, "_checksums", lambda: [1])
    assert kept() == 5


def test_nothing_is_kept_of_a_model_that_was_never_saved(own_cache):
    runs, model = iter(range(10)), Vectors(["a"], np.ones((1, 2)))
    found = [indexes.kept("runs", lambda: next(runs), own_cache, wordbook.load(), model) for _ in range(2)]
    assert found == [0, 1]


def test_an_index_that_cannot_be_written_is_still_given(own_cache, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    runs = iter(range(10))
    assert indexes.kept("runs", lambda: next(runs), own_cache, wordbook.load()) == 0


def test_an_index_that_fails_leaves_nothing_behind(own_cache):
    with pytest.raises(ZeroDivisionError):
        indexes.kept("runs", lambda: 1 / 0, own_cache, wordbook.load())
    assert indexes.kept("runs", lambda: 1, own_cache, wordbook.load()) == 1


def test_the_wordbook_gives_each_sense_as_its_files_have_it():
    book, senses = wordbook.load(), sorted(wordbook.read(), key=lambda sense: (sense.id, sense.number))
    assert [sense for own in book.by_id.values() for sense in own] == senses
    assert list(book.by_id.heads()) == [(s.id, s.number, s.spelling, s.reading, s.level) for s in senses]
    misused = {(one, sense) for sense in senses for one in sense.misused}
    assert {(f"{name} {word}", host) for name in book.misused for host, word in book.misuses(name)} == misused


def test_an_option_is_printed_alone_as_it_is_in_its_sentence():
    for number, sense in enumerate(wordbook.read()[::50]):
        (before, _, after), grade = written.parts_of(sense.sentence, sense), number % 5
        for option in sense.same + sense.other:
            _, whole, _ = written.printed((before, option, after), grade)
            assert written.printed_inside((before, option, after), grade) == whole
            assert written.shown_inside(option, grade) in (None, ruby.plain(whole))


def test_rows_that_are_read_in_place_give_the_cosines_of_unit_vectors():
    vectors = starter.vectors()
    words, [own] = vectors.words[::100], vectors.unit(["準備"])
    assert UnitRows(vectors, words) @ own == pytest.approx(vectors.unit(words) @ own, abs=1e-5)


def test_an_entry_that_is_held_stays_the_same_object(own_cache):
    [rare] = own_cache.anywhere("鸚鵡貝")
    [common] = own_cache.find("準備")
    own_cache.entry.cache_clear()
    assert (own_cache.entry(rare.id), own_cache.entry(common.id)) == (rare, common)
    assert not own_cache.is_common(rare)
    assert own_cache.anywhere("おうむがい") == own_cache.anywhere("オウムガイ") == [rare]
