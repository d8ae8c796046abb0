import json

import numpy as np
import pytest

from common.errors import UserError
from embeddings.store import Vectors
from tests.embeddings.conftest import small_vectors


def test_a_saved_model_is_mapped_from_disk_with_its_raw_vectors(tmp_path):
    raw = small_vectors()
    Vectors(raw.words, raw.matrix * -1, raw.counts, {"steps": ["centre"]}, raw).save(tmp_path)
    opened = Vectors.open(tmp_path)
    assert isinstance(opened.matrix.base, np.memmap)
    assert (opened.words, opened.recipe, opened.count("犬")) == (raw.words, {"steps": ["centre"]}, 50)
    assert np.array_equal(opened.raw.matrix, raw.matrix)
    assert opened.raw.raw is opened.raw


def test_packing_hardly_moves_a_cosine(tmp_path):
    words = [str(number) for number in range(300)]
    vectors = Vectors(words, np.random.default_rng(0).normal(size=(300, 200)))
    vectors.save(tmp_path, packed=True)
    before, after = vectors.unit(words), Vectors.open(tmp_path).unit(words)
    assert np.abs(before @ before.T - after @ after.T).mean() < 0.015


def test_neighbours_are_the_nearest_other_words_in_order():
    vectors = small_vectors()
    by_hand = sorted(set(vectors.words) - {"準備"}, key=lambda word: -vectors.similarity("準備", word))
    assert [word for word, _ in vectors.neighbours("準備", 3)] == by_hand[:3]
    assert len(vectors.neighbours("準備", 999)) == len(vectors) - 1


def test_a_model_of_a_newer_format_is_refused(tmp_path):
    small_vectors().save(tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(UserError, match="newer quizgen"):
        Vectors.open(tmp_path)
